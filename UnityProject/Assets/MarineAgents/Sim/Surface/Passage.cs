namespace MarineAgents
{
    /// <summary>How far own ship has come along its route.</summary>
    public sealed class Passage
    {
        const double WheelOverCells = 2;

        Scenario scenario;
        int leg;
        double laterLegsM;
        Vec position;

        public Vec Waypoint => scenario.Waypoints[leg];

        public Vec LegStart => scenario.LegStart(leg);

        public bool OnLastLeg => leg == scenario.Waypoints.Count - 1;

        /// <summary>Of the next waypoint, from north.</summary>
        public double BearingDeg { get; private set; }

        public double ToWaypointM => (Waypoint - position).Length;

        public double ToGoalM => ToWaypointM + laterLegsM;

        /// <summary>Positive to starboard of the leg.</summary>
        public double CrossTrackM
        {
            get
            {
                Vec along = Waypoint - LegStart;
                return along.SquaredLength > 0 ? along.Cross(position - LegStart) / along.Length : 0;
            }
        }

        public void Begin(Scenario plan)
        {
            scenario = plan;
            leg = 0;
            laterLegsM = plan.RouteLengthM - (Waypoint - LegStart).Length;
        }

        public void MoveTo(Vec ownPosition)
        {
            position = ownPosition;
            while (!OnLastLeg && (ToWaypointM < WheelOverCells * scenario.CellM || (Waypoint - position).Dot(Waypoint - LegStart) <= 0))
            {
                leg++;
                laterLegsM -= (Waypoint - LegStart).Length;
            }

            BearingDeg = (Waypoint - position).DirectionDeg;
        }
    }
}
