using System;

namespace MarineAgents
{
    /// <summary>How two ships will pass if both hold their velocities.</summary>
    public readonly struct Approach
    {
        readonly Vec offset;
        readonly Vec velocity;

        public Approach(in ShipState own, in ShipState target)
        {
            offset = target.Position - own.Position;
            velocity = target.Velocity - own.Velocity;
        }

        public double RangeM => offset.Length;

        public bool Closing => offset.Dot(velocity) < 0;

        /// <summary>TCPA, or 0 when they are not closing.</summary>
        public double TimeS => Closing ? -offset.Dot(velocity) / velocity.SquaredLength : 0;

        /// <summary>DCPA, or the present range when they are not closing.</summary>
        public double DistanceM => Closing ? Math.Abs(offset.Cross(velocity)) / velocity.Length : RangeM;

        /// <summary>The target's bearing from the observer's bow, starboard positive: beta, or alpha when swapped.</summary>
        public static double BearingDeg(in ShipState observer, in ShipState target) =>
            Angles.Signed((target.Position - observer.Position).DirectionDeg - observer.CourseDeg);

        /// <summary>Whether they are closing with DCPA under a distance.</summary>
        public bool Risks(double distanceM)
        {
            double cross = offset.Cross(velocity);
            return Closing && cross * cross < distanceM * distanceM * velocity.SquaredLength;
        }
    }
}
