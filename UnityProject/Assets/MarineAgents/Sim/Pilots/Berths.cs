using System;

namespace MarineAgents
{
    /// <summary>How wide the classical pilots mean to pass.</summary>
    public static class Berths
    {
        /// <summary>Between centres: the safe distance or the hulls, a margin, and the tracker's doubt up to a cell.</summary>
        public static double FromShip(Navigator navigator, int ship, double marginCells, double afterS)
        {
            double hulls = (navigator.LengthM + navigator.Tracker.LengthM(ship)) / 2;
            double doubt = Math.Min(navigator.Tracker.DoubtM(ship, afterS), navigator.CellM);
            return Math.Max(navigator.SafeDistanceM, hulls) + marginCells * navigator.CellM + doubt;
        }

        public static double FromReef(Navigator navigator, double marginCells) => navigator.LengthM / 2 + marginCells * navigator.CellM;

        /// <summary>0 outside a berth, rising to 1 at its centre.</summary>
        public static double Intrusion(double distance, double berth) => Math.Max(0, 1 - distance / berth);
    }
}
