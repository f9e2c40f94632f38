using System;
using System.Collections.Generic;

namespace MarineAgents
{
    /// <summary>What an action means: the course that it orders.</summary>
    public sealed class Orders
    {
        /// <summary>Keep the course last ordered. It is action 0, which ML-Agents gives when nobody steers.</summary>
        public const int Hold = 0;

        /// <summary>In the mariner's set: steer for the next waypoint.</summary>
        public const int Resume = 1;

        static readonly double[] SmallTurns = { 0, 7.5, -7.5, 15, -15 };
        static readonly double[] MarinersTurns = { 0, 0, 15, -15, 30, -30, 60, -60, 120, -120 };

        readonly double[] turns;
        readonly double maxTurnDeg;

        public Orders(Settings settings)
        {
            int set = settings.Whole(SurfaceSettings.OrderSet);
            turns = set == 0 ? SmallTurns : set == 1 ? MarinersTurns : Array.Empty<double>();
            maxTurnDeg = settings[SurfaceSettings.MaxOrderDeg];
        }

        /// <summary>Each discrete order's turn from the present course, to starboard. Empty for continuous orders.</summary>
        public IReadOnlyList<double> TurnsDeg => turns;

        public int Count => turns.Length;

        public double Course(float action, Navigator navigator)
        {
            if (Count == 0)
            {
                return navigator.Own.CourseDeg + Math.Clamp(action, -1, 1) * maxTurnDeg;
            }

            int order = (int)action;
            return order == Hold ? navigator.OrderedCourseDeg
                : order == Resume && turns == MarinersTurns ? navigator.HomingCourseDeg
                : navigator.Own.CourseDeg + turns[order];
        }

        /// <summary>The allowed action that comes nearest to ordering a course.</summary>
        public float Nearest(double courseDeg, Navigator navigator)
        {
            if (Count == 0)
            {
                return (float)Math.Clamp(Angles.Signed(courseDeg - navigator.Own.CourseDeg) / maxTurnDeg, -1, 1);
            }

            int nearest = Hold;
            double least = double.MaxValue;
            for (int order = 0; order < Count; order++)
            {
                double gap = Math.Abs(Angles.Signed(Course(order, navigator) - courseDeg));
                if (gap < least - 1e-9 && navigator.Allows(order))
                {
                    nearest = order;
                    least = gap;
                }
            }

            return nearest;
        }
    }
}
