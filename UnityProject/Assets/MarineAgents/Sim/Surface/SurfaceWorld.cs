using System;
using System.Collections.Generic;
using System.Linq;

namespace MarineAgents
{
    /// <summary>
    /// POND's world: a USV at fixed speed crosses water with Obships and reefs, and sees it through a UAV. An episode
    /// ends on arrival, collision, grounding or leaving the area, and is cut off at twice the nominal time.
    /// </summary>
    public sealed class SurfaceWorld : IWorld
    {
        const uint TrafficStream = 0;
        const uint SensorStream = 1;
        const double TimeAllowance = 2;
        const int LeastDecisions = 20;

        static readonly string[] StatisticNames = Enum.GetNames(typeof(Outcome)).Skip(1).Select(name => "Outcome/" + name)
            .Concat(new[] { "Colregs/Encounters", "Colregs/Broken", "Shield/Masking" })
            .Concat(Enum.GetNames(typeof(SurfaceReward.Term)).Select(name => "Reward/" + name))
            .ToArray();

        readonly Rng traffic = new Rng();
        readonly Rng sensor = new Rng();
        readonly Layouts layouts = new Layouts();
        readonly List<Obship> obships = new List<Obship>();
        readonly NearbyReefs reefs = new NearbyReefs();
        readonly SurfaceReward reward;
        ShipState[] ships = Array.Empty<ShipState>();
        ISurfacePilot pilot;
        int pilotKind = -1;
        Motion motion;
        int decisions;
        int decisionLimit;
        int maskedDecisions;

        public SurfaceWorld(Settings settings)
        {
            Settings = settings;
            Navigator = new Navigator(settings);
            Uav = new Uav(settings);
            reward = new SurfaceReward(settings);
            int orders = Navigator.Orders.Count;
            Spec = new WorldSpec(settings.Whole(SurfaceSettings.ChartPixels), Navigator.VectorSize, orders, orders == 0 ? 1 : 0, StatisticNames);
        }

        public WorldSpec Spec { get; }

        public Settings Settings { get; }

        /// <summary>What the next episodes sail, or null for a generated layout.</summary>
        public Scenario Scenario { get; set; }

        /// <summary>What this episode sails.</summary>
        public Scenario Layout { get; private set; }

        public Navigator Navigator { get; }

        public Uav Uav { get; }

        /// <summary>Judged on the true tracks.</summary>
        public EncounterLog Encounters { get; } = new EncounterLog();

        /// <summary>The Obships as they truly are, in the layout's order.</summary>
        public ReadOnlySpan<ShipState> Ships => ships.AsSpan(0, Layout.Ships.Count);

        public Outcome Outcome { get; private set; }

        public double Reward => reward.Last;

        public void Reset(ulong seed)
        {
            traffic.Seed(seed, TrafficStream);
            sensor.Seed(seed, SensorStream);
            Layout = Scenario ?? layouts.Generate(Settings, traffic);
            Navigator.Begin(Layout);
            Encounters.Begin(Rules.Of(Layout, Settings));
            reefs.Begin(Layout.Reefs, EncounterLog.ReefLookout * Layout.SafeDistanceM + Layout.LengthM);
            motion = new Motion { Position = Layout.Start, HeadingDeg = Angles.Compass(Navigator.Steering.HeadingFor(Layout.CourseDeg)) };
            Outcome = Outcome.Underway;
            decisions = maskedDecisions = 0;
            decisionLimit = Math.Max(LeastDecisions, (int)Math.Ceiling(TimeAllowance * Layout.RouteLengthM / Layout.CellM - 1e-6));
            LaunchObships();
            Uav.TakeOff(Layout, obships, Navigator.Tracker, sensor);
            TakeStock(0);
            reward.Begin(Navigator);

            int kind = Settings.Whole(SurfaceSettings.Heuristic);
            pilot = kind == pilotKind ? pilot : SurfacePilots.Create(kind);
            pilotKind = kind;
            pilot.Reset();
        }

        public Ending Step(ReadOnlySpan<float> action)
        {
            bool shieldObjected = Navigator.ShieldObjects((int)action[0]);
            maskedDecisions += MaskedOrders() > 0 ? 1 : 0;
            ShipState before = Navigator.Own;
            double decisionS = Layout.DecisionS;
            Navigator.Steering.Advance(ref motion, Navigator.Steering.HeadingFor(Navigator.Order(action[0])));
            decisions++;
            for (int ship = 0; ship < Layout.Ships.Count; ship++)
            {
                obships[ship].Advance(decisions * decisionS, decisionS, before, Encounters.Rules, traffic);
            }

            Outcome = FindOutcome(before.Position, out double fraction);
            if (fraction < 1)
            {
                motion.Position = Vec.Lerp(before.Position, motion.Position, fraction);
                for (int ship = 0; ship < Layout.Ships.Count; ship++)
                {
                    obships[ship].CutShort(fraction);
                }
            }

            TakeStock((decisions - 1 + fraction) * decisionS);
            if (Outcome != Outcome.Underway)
            {
                Encounters.Finish();
            }

            reward.Step(Navigator, Encounters, Outcome, shieldObjected);
            return Outcome == Outcome.Underway ? Ending.Running : Outcome == Outcome.TimedOut ? Ending.Truncated : Ending.Terminated;
        }

        public void Observe(Span<byte> chart, Span<float> vector, Span<byte> mask) => Navigator.Observe(chart, vector, mask);

        public void Heuristic(Span<float> action) => action[0] = Navigator.Orders.Nearest(pilot.Course(Navigator), Navigator);

        public void ReadStatistics(Span<double> statistics)
        {
            int next = 0;
            for (Outcome outcome = Outcome.Arrived; outcome <= Outcome.TimedOut; outcome++)
            {
                statistics[next++] = outcome == Outcome ? 1 : 0;
            }

            statistics[next++] = Encounters.Kept + Encounters.Broken;
            statistics[next++] = Encounters.Broken;
            statistics[next++] = maskedDecisions / Math.Max(decisions, 1.0);
            reward.Totals.CopyTo(statistics.Slice(next));
        }

        /// <summary>
        /// Time, rudder as a share of its limit, ordered course and the number of masked orders; then north, east,
        /// course and speed over the ground for own ship and each Obship, or NaN for one that is absent.
        /// </summary>
        public void Record(List<double> rows)
        {
            rows.Add(Navigator.TimeS);
            rows.Add(motion.RudderDeg / Layout.Vessel.RudderLimitDeg);
            rows.Add(Navigator.OrderedCourseDeg);
            rows.Add(MaskedOrders());
            Record(rows, Navigator.Own);
            foreach (ShipState ship in Ships)
            {
                Record(rows, ship);
            }
        }

        static void Record(List<double> rows, in ShipState ship)
        {
            double absent = ship.Present ? 0 : double.NaN;
            rows.Add(ship.Position.North + absent);
            rows.Add(ship.Position.East + absent);
            rows.Add(Angles.Compass(ship.CourseDeg) + absent);
            rows.Add(ship.Velocity.Length + absent);
        }

        int MaskedOrders()
        {
            int masked = 0;
            for (int order = 0; order < Spec.DiscreteActions; order++)
            {
                masked += Navigator.Allows(order) ? 0 : 1;
            }

            return masked;
        }

        void LaunchObships()
        {
            while (obships.Count < Layout.Ships.Count)
            {
                obships.Add(new Obship());
            }

            ships = ships.Length < obships.Count ? new ShipState[obships.Capacity] : ships;
            for (int ship = 0; ship < Layout.Ships.Count; ship++)
            {
                bool erratic = traffic.Chance(Settings[SurfaceSettings.ErraticShare]);
                bool lawful = traffic.Chance(Settings[SurfaceSettings.LawfulShare]);
                obships[ship].Begin(Layout.Ships[ship], Layout.DecisionS, erratic, lawful);
            }
        }

        void TakeStock(double timeS)
        {
            for (int ship = 0; ship < Layout.Ships.Count; ship++)
            {
                ships[ship] = obships[ship].State;
            }

            Uav.Look(timeS, motion.Position, Outcome == Outcome.Arrived);
            Navigator.Update(timeS, motion);
            Encounters.Update(timeS, Navigator.Own, Ships, reefs.Around(motion.Position));
        }

        /// <param name="from">Where the step began.</param>
        /// <param name="fraction">How far through the step the episode ended; 1 if it did not.</param>
        Outcome FindOutcome(Vec from, out double fraction)
        {
            const double LeastFraction = 1e-3; // keeps a track's times rising
            Vec to = motion.Position;
            Vec goal = Layout.Goal;
            fraction = Math.Max(LeastFraction, Sweep.NearestFraction(from - goal, to - goal));
            bool arrives = Navigator.Passage.OnLastLeg && (Vec.Lerp(from, to, fraction) - goal).Length <= Layout.ArrivalRadiusM;
            fraction = arrives ? fraction : 1;
            for (int ship = 0; ship < Layout.Ships.Count; ship++)
            {
                Obship other = obships[ship];
                Vec end = other.State.Position - to;
                Vec start = other.Previous.Present ? other.Previous.Position - from : end;
                double nearest = Math.Min(fraction, Sweep.NearestFraction(start, end));
                double contact = (Layout.LengthM + other.LengthM) / 2;
                if (other.State.Present && Vec.Lerp(start, end, nearest).SquaredLength < contact * contact)
                {
                    fraction = other.Previous.Present ? Math.Max(LeastFraction, nearest) : 1;
                    return Outcome.Collided;
                }
            }

            foreach (Reef reef in reefs.Around(from))
            {
                if (reef.Clearance(from, Vec.Lerp(from, to, fraction)) < Layout.LengthM / 2)
                {
                    return Outcome.Grounded;
                }
            }

            return arrives ? Outcome.Arrived
                : !Layout.AreaHolds(to) ? Outcome.LeftArea
                : decisions >= decisionLimit ? Outcome.TimedOut
                : Outcome.Underway;
        }
    }
}
