using System;
using System.Runtime.CompilerServices;

namespace MarineAgents
{
    /// <summary>Distances along a whole step rather than at its ends, so that nothing tunnels.</summary>
    public static class Sweep
    {
        /// <summary>The fraction of the way from one point to another at which the origin is nearest.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static double NearestFraction(Vec from, Vec to)
        {
            Vec move = to - from;
            double toward = -from.Dot(move);
            double squared = move.SquaredLength;
            return toward <= 0 ? 0 : toward >= squared ? 1 : toward / squared;
        }

        /// <summary>The least squared distance from the origin on the way from one point to another.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static double SquaredMiss(Vec from, Vec to) => Vec.Lerp(from, to, NearestFraction(from, to)).SquaredLength;

        /// <summary>The least distance between two segments.</summary>
        public static double Gap(Vec a, Vec b, Vec c, Vec d)
        {
            Vec first = b - a;
            Vec second = d - c;
            if (first.Cross(c - a) * first.Cross(d - a) < 0 && second.Cross(a - c) * second.Cross(b - c) < 0)
            {
                return 0;
            }

            return Math.Sqrt(Math.Min(
                Math.Min(SquaredMiss(a - c, b - c), SquaredMiss(a - d, b - d)),
                Math.Min(SquaredMiss(c - a, d - a), SquaredMiss(c - b, d - b))));
        }
    }
}
