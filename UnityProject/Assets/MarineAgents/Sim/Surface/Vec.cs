using System;
using System.Runtime.CompilerServices;

namespace MarineAgents
{
    /// <summary>A position or a velocity on the water, north and east.</summary>
    public readonly struct Vec
    {
        public readonly double North;
        public readonly double East;

        public Vec(double north, double east)
        {
            North = north;
            East = east;
        }

        public double SquaredLength => North * North + East * East;

        public double Length => Math.Sqrt(SquaredLength);

        /// <summary>Clockwise from north, in -180..180.</summary>
        public double DirectionDeg => Math.Atan2(East, North) / Angles.Radian;

        /// <summary>This vector turned a right angle to starboard.</summary>
        public Vec Starboard => new Vec(-East, North);

        public static Vec Toward(double directionDeg) =>
            new Vec(Math.Cos(directionDeg * Angles.Radian), Math.Sin(directionDeg * Angles.Radian));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static Vec Lerp(Vec from, Vec to, double fraction) => from + (to - from) * fraction;

        public static Vec operator +(Vec a, Vec b) => new Vec(a.North + b.North, a.East + b.East);

        public static Vec operator -(Vec a, Vec b) => new Vec(a.North - b.North, a.East - b.East);

        public static Vec operator *(Vec a, double scale) => new Vec(a.North * scale, a.East * scale);

        public static Vec operator /(Vec a, double scale) => a * (1 / scale);

        public double Dot(Vec other) => North * other.North + East * other.East;

        /// <summary>Positive when the other vector points to starboard of this one.</summary>
        public double Cross(Vec other) => North * other.East - East * other.North;
    }
}
