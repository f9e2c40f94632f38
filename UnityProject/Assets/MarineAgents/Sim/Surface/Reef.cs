using System;

namespace MarineAgents
{
    /// <summary>Something to run aground on: a disc, or one straight edge of a shore.</summary>
    public readonly struct Reef
    {
        public readonly Vec From;
        public readonly Vec To;
        public readonly double RadiusM;

        public Reef(Vec centre, double radiusM)
        {
            From = To = centre;
            RadiusM = radiusM;
        }

        public Reef(Vec from, Vec to)
        {
            From = from;
            To = to;
            RadiusM = 0;
        }

        public bool IsShore => RadiusM == 0;

        /// <summary>The water between this and a point; negative inside a disc.</summary>
        public double Clearance(Vec point) => Math.Sqrt(Sweep.SquaredMiss(From - point, To - point)) - RadiusM;

        /// <summary>The least water between this and a straight run.</summary>
        public double Clearance(Vec start, Vec end) =>
            IsShore ? Sweep.Gap(start, end, From, To) : Math.Sqrt(Sweep.SquaredMiss(start - From, end - From)) - RadiusM;
    }
}
