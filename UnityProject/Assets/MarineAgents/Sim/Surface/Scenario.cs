using System;
using System.Collections.Generic;

namespace MarineAgents
{
    /// <summary>The map, own ship's passage and the traffic of one episode: parsed from text, or generated.</summary>
    public sealed class Scenario
    {
        public const double CellsPerSafeDistance = 3;

        const double ArrivalM = 185.2;
        const double ArrivalCells = 1.5;
        const double SeaRoomCells = 40;

        public string Name { get; set; } = "";

        public Vessel Vessel { get; set; } = Vessel.Imazu;

        public double SafeDistanceM { get; set; }

        public Vec Start { get; set; }

        public double CourseDeg { get; set; }

        /// <summary>Through the water.</summary>
        public double SpeedMps { get; set; }

        public double LengthM { get; set; }

        public Vec Current { get; set; }

        /// <summary>The last is the goal.</summary>
        public List<Vec> Waypoints { get; } = new List<Vec>();

        public List<ShipPlan> Ships { get; } = new List<ShipPlan>();

        /// <summary>Discs, and the edges of shores.</summary>
        public List<Reef> Reefs { get; } = new List<Reef>();

        /// <summary>The south-west corner of the area that own ship must stay in.</summary>
        public Vec AreaLow { get; set; }

        public Vec AreaHigh { get; set; }

        public double CellM => SafeDistanceM / CellsPerSafeDistance;

        /// <summary>Own ship makes one cell a decision.</summary>
        public double DecisionS => CellM / SpeedMps;

        /// <summary>A tenth of a mile for ships, and a cell and a half for boats.</summary>
        public double ArrivalRadiusM => Math.Min(ArrivalM, ArrivalCells * CellM);

        public Vec Goal => Waypoints[Waypoints.Count - 1];

        public double RouteLengthM
        {
            get
            {
                double length = 0;
                for (int leg = 0; leg < Waypoints.Count; leg++)
                {
                    length += (Waypoints[leg] - LegStart(leg)).Length;
                }

                return length;
            }
        }

        public Vec LegStart(int leg) => leg == 0 ? Start : Waypoints[leg - 1];

        public bool AreaHolds(Vec point) =>
            point.North >= AreaLow.North && point.North <= AreaHigh.North && point.East >= AreaLow.East && point.East <= AreaHigh.East;

        /// <summary>Makes the area the route's bounds, with ample sea room on every side.</summary>
        public void FitAreaToRoute()
        {
            Vec low = Start;
            Vec high = Start;
            foreach (Vec point in Waypoints)
            {
                low = new Vec(Math.Min(low.North, point.North), Math.Min(low.East, point.East));
                high = new Vec(Math.Max(high.North, point.North), Math.Max(high.East, point.East));
            }

            Vec room = new Vec(SeaRoomCells, SeaRoomCells) * CellM;
            AreaLow = low - room;
            AreaHigh = high + room;
        }
    }
}
