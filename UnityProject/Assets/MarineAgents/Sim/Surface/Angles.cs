using System;

namespace MarineAgents
{
    public static class Angles
    {
        /// <summary>Radians in a degree.</summary>
        public const double Radian = Math.PI / 180;

        /// <summary>The same direction in -180..180.</summary>
        public static double Signed(double degrees) => degrees - 360 * Math.Floor(degrees / 360 + 0.5);

        /// <summary>The same direction in 0..360.</summary>
        public static double Compass(double degrees)
        {
            double compass = degrees - 360 * Math.Floor(degrees / 360);
            return compass < 360 ? compass : 0;
        }
    }
}
