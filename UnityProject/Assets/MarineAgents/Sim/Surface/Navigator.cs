using System;
using System.Collections.Generic;

namespace MarineAgents
{
    /// <summary>
    /// Everything aboard that lies between the sensors and the pilot: the tracker, the encounters as they appear, the
    /// chart and the shield. It never sees an Obship's true state, so the same object serves on a real boat.
    /// </summary>
    public sealed class Navigator
    {
        public const int VectorSize = 11;

        const double ReachCells = 40;

        readonly Settings settings;
        readonly Shield shield;
        readonly Chart chart;
        readonly NearbyReefs nearby = new NearbyReefs();
        readonly List<Reef> hazards = new List<Reef>(64);
        Scenario scenario;
        bool masking;
        bool objecting;

        public Navigator(Settings worldSettings)
        {
            settings = worldSettings;
            Orders = new Orders(settings);
            shield = new Shield(Orders.Count);
            chart = new Chart(settings.Whole(SurfaceSettings.ChartPixels), settings[SurfaceSettings.ViewCells]);
        }

        public Orders Orders { get; }

        public Tracker Tracker { get; } = new Tracker();

        public EncounterLog Encounters { get; } = new EncounterLog();

        public Passage Passage { get; } = new Passage();

        public Steering Steering { get; private set; }

        public double TimeS { get; private set; }

        public Motion Motion { get; private set; }

        /// <summary>Over the ground.</summary>
        public ShipState Own { get; private set; }

        public double OrderedCourseDeg { get; private set; }

        /// <summary>The reefs and shore edges nearby, and the four edges of the area.</summary>
        public List<Reef> Hazards => hazards;

        public double SafeDistanceM { get; private set; }

        public double CellM { get; private set; }

        public double DecisionS { get; private set; }

        public double ArrivalRadiusM { get; private set; }

        public double LengthM => scenario.LengthM;

        public double SpeedMps => scenario.SpeedMps;

        public double TopSpeedMps => scenario.SpeedMps + scenario.Current.Length;

        /// <summary>
        /// The course for the next waypoint. A goal inside the turning circle would be orbited for ever, so the ship
        /// first runs on until it has room to turn.
        /// </summary>
        public double HomingCourseDeg
        {
            get
            {
                double radius = CellM / (Steering.TurnPerDecisionDeg * Angles.Radian);
                Vec ahead = Vec.Toward(Motion.HeadingDeg);
                Vec offset = Passage.Waypoint - Own.Position;
                var fromCentre = new Vec(ahead.Dot(offset), Math.Abs(ahead.Cross(offset)) - radius);
                return Passage.OnLastLeg && fromCentre.Length < radius - ArrivalRadiusM / 2 ? Own.CourseDeg : Passage.BearingDeg;
            }
        }

        /// <param name="plan">Its route, reefs and own ship are read. Its Obships are not.</param>
        public void Begin(Scenario plan)
        {
            scenario = plan;
            SafeDistanceM = plan.SafeDistanceM;
            CellM = plan.CellM;
            DecisionS = plan.DecisionS;
            ArrivalRadiusM = plan.ArrivalRadiusM;
            Steering = new Steering(plan, settings);
            OrderedCourseDeg = plan.CourseDeg;
            masking = Orders.Count > 0 && settings.IsOn(SurfaceSettings.Shield);
            objecting = Orders.Count > 0 && settings.IsOn(SurfaceSettings.ShieldWeight);
            nearby.Begin(plan.Reefs, Math.Max(ReachCells, settings[SurfaceSettings.ViewCells]) * CellM + LengthM);
            Tracker.Begin(CellM, DecisionS);
            Encounters.Begin(Rules.Of(plan, settings), partialView: true);
            Passage.Begin(plan);
        }

        /// <summary>Takes stock for a decision, after the latest detections have gone to the tracker.</summary>
        public void Update(double timeS, in Motion motion)
        {
            TimeS = timeS;
            Motion = motion;
            Own = Steering.OverGround(motion);
            Passage.MoveTo(Own.Position);
            Tracker.Predict(timeS);
            List<Reef> reefs = nearby.Around(Own.Position);
            Encounters.Update(timeS, Own, Tracker.Ships, reefs);
            ListHazards(reefs);
            if (masking)
            {
                shield.Review(this);
            }
        }

        public bool Allows(int order) => !masking || shield.Allows(order);

        /// <summary>Whether the shield objects to an order, even while it masks nothing. Ask before the order is given.</summary>
        public bool ShieldObjects(int order) => masking ? !shield.Allows(order) : objecting && shield.Objects(this, order);

        /// <summary>Gives the order that an action means.</summary>
        public double Order(float action) => OrderedCourseDeg = Angles.Compass(Orders.Course(action, this));

        public void Observe(Span<byte> pixels, Span<float> vector, Span<byte> mask)
        {
            chart.Draw(this, pixels);
            for (int order = 0; order < Orders.Count; order++)
            {
                mask[order] = (byte)(Allows(order) ? 1 : 0);
            }

            // All in cells and decisions, and within about -1..1, so that one policy fits a boat and a ship.
            double bearing = Angles.Signed(Passage.BearingDeg - Own.CourseDeg);
            Vec toward = Vec.Toward(bearing);
            Vec area = scenario.AreaHigh - scenario.AreaLow;
            vector[0] = (float)toward.North;
            vector[1] = (float)toward.East;
            vector[2] = Unit(Passage.ToWaypointM / CellM / 50);
            vector[3] = Unit(Passage.CrossTrackM / CellM / 20);
            vector[4] = Unit(Angles.Signed(OrderedCourseDeg - Own.CourseDeg) / 60);
            vector[5] = Unit(Motion.TurnRateDegPerS * DecisionS / 40);
            vector[6] = Unit(Steering.TurnPerDecisionDeg / 40);
            vector[7] = Unit(Steering.LagDecisions / 3);
            vector[8] = Unit(Own.Velocity.Length / SpeedMps - 1);

            // Eq. 11: RND finds novelty in the ship's coordinates.
            vector[9] = Unit(2 * (Own.Position - scenario.AreaLow).North / area.North - 1);
            vector[10] = Unit(2 * (Own.Position - scenario.AreaLow).East / area.East - 1);
        }

        static float Unit(double value) => (float)Math.Clamp(value, -1, 1);

        void ListHazards(List<Reef> reefs)
        {
            Vec low = scenario.AreaLow;
            Vec high = scenario.AreaHigh;
            var northWest = new Vec(high.North, low.East);
            var southEast = new Vec(low.North, high.East);
            hazards.Clear();
            foreach (Reef reef in reefs)
            {
                hazards.Add(reef);
            }

            hazards.Add(new Reef(low, northWest));
            hazards.Add(new Reef(northWest, high));
            hazards.Add(new Reef(high, southEast));
            hazards.Add(new Reef(southEast, low));
        }
    }
}
