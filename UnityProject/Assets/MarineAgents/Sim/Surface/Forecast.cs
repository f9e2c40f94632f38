using System;

namespace MarineAgents
{
    /// <summary>Own ship's path if it were given one order and then left alone: the real turn, then a straight run.</summary>
    public sealed class Forecast
    {
        public const int MaxDecisions = 64;

        const double SteadyDeg = 1.5;

        readonly ShipState[] states = new ShipState[MaxDecisions + 1];
        readonly double[] times = new double[MaxDecisions + 1];

        /// <summary>How many points there are. The first is the present.</summary>
        public int Count { get; private set; }

        /// <summary>Whether the path stops early, at the goal.</summary>
        public bool Arrives { get; private set; }

        public ref readonly ShipState this[int point] => ref states[point];

        /// <summary>From now.</summary>
        public double TimeS(int point) => times[point];

        public void Predict(Navigator navigator, double courseDeg, int decisions)
        {
            Steering steering = navigator.Steering;
            Motion motion = navigator.Motion;
            double decisionS = navigator.DecisionS;
            double headingDeg = steering.HeadingFor(courseDeg);
            states[0] = navigator.Own;
            Count = 1;
            Arrives = false;
            decisions = Math.Min(decisions, MaxDecisions);
            while (Count <= decisions && !Arrives)
            {
                // One sample of the turn is always kept, since the rules are judged at samples.
                if (Count > 1 && steering.IsSteady(Angles.Signed(headingDeg - motion.HeadingDeg), motion.TurnRateDegPerS, SteadyDeg))
                {
                    motion.HeadingDeg = headingDeg;
                    Add(steering.OverGround(motion).After((decisions - Count + 1) * decisionS), decisions * decisionS, navigator);
                    return;
                }

                Add(steering.Advance(ref motion, headingDeg), Count * decisionS, navigator);
            }
        }

        /// <summary>The nearest that the path comes to a ship that holds its velocity, and when.</summary>
        public double Miss(in ShipState ship, out double timeS)
        {
            double least = double.MaxValue;
            timeS = 0;
            Vec from = ship.Position - states[0].Position;
            for (int point = 1; point < Count; point++)
            {
                Vec to = ship.Position + ship.Velocity * times[point] - states[point].Position;
                double fraction = Sweep.NearestFraction(from, to);

                // No order can change the present range, so a ship already drawing away is judged a decision on.
                fraction = point == 1 && fraction == 0 ? 1 : fraction;
                double squared = Vec.Lerp(from, to, fraction).SquaredLength;
                if (squared < least)
                {
                    least = squared;
                    timeS = times[point - 1] + fraction * (times[point] - times[point - 1]);
                }

                from = to;
            }

            return Math.Sqrt(least);
        }

        /// <summary>The least water between the path and a reef, up to a time.</summary>
        public double Clearance(in Reef reef, double untilS)
        {
            double least = double.MaxValue;
            for (int point = 1; point < Count && times[point - 1] < untilS; point++)
            {
                Vec end = times[point] > untilS ? states[point].After(untilS - times[point]).Position : states[point].Position;
                least = Math.Min(least, reef.Clearance(states[point - 1].Position, end));
            }

            return least;
        }

        /// <summary>How many open encounters the path would newly breach, leaving the safe distance aside.</summary>
        public int Breaches(Navigator navigator)
        {
            int breaches = 0;
            foreach (int ship in navigator.Encounters.OpenShips)
            {
                ref readonly Encounter present = ref navigator.Encounters.With(ship);
                if (!present.CanStillBreach)
                {
                    continue;
                }

                Encounter future = present;
                ShipState target = navigator.Tracker.Ships[ship];
                for (int point = 1; point < Count; point++)
                {
                    double timeS = times[point];
                    future.Advance(navigator.TimeS + timeS, states[point], target.After(timeS));
                }

                Clause fresh = future.Breaches(over: Arrives) & ~present.Breaches(over: false) & ~Clause.SafeDistance;
                breaches += fresh == Clause.None ? 0 : 1;
            }

            return breaches;
        }

        void Add(in ShipState state, double timeS, Navigator navigator)
        {
            Vec from = states[Count - 1].Position;
            states[Count] = state;
            times[Count] = timeS;
            if (navigator.Passage.OnLastLeg)
            {
                Vec goal = navigator.Passage.Waypoint;
                double fraction = Sweep.NearestFraction(from - goal, state.Position - goal);
                Vec nearest = Vec.Lerp(from, state.Position, fraction);
                Arrives = (nearest - goal).SquaredLength < navigator.ArrivalRadiusM * navigator.ArrivalRadiusM;
                if (Arrives)
                {
                    states[Count] = state.At(nearest);
                    times[Count] = times[Count - 1] + fraction * (timeS - times[Count - 1]);
                }
            }

            Count++;
        }
    }
}
