using System;

namespace MarineAgents
{
    /// <summary>Another ship, as it truly is. It follows its plan, or leaves it to turn at whim or to give way.</summary>
    public sealed class Obship
    {
        /// <summary>How many positions are kept, for detections that arrive late.</summary>
        public const int Memory = 5;

        const double TurnPerDecisionDeg = 10;
        const double WhimChance = 0.03;
        const double LeastWhimDeg = 20;
        const double MostWhimDeg = 60;
        const double GiveWayDeg = 45;
        const double GiveWayDecisions = 20;

        readonly Vec[] past = new Vec[Memory];
        ShipPlan plan;
        ShipState run;
        int fix;
        int newest;
        bool erratic;
        bool lawful;
        bool offPlan;
        double plannedCourseDeg;
        double wantedCourseDeg;

        public ShipState State { get; private set; }

        public ShipState Previous { get; private set; }

        public double LengthM => plan.LengthM;

        public void Begin(ShipPlan shipPlan, double decisionS, bool isErratic, bool isLawful)
        {
            plan = shipPlan;
            erratic = isErratic;
            lawful = isLawful;
            offPlan = false;
            fix = -1;
            run = default;
            Previous = State = Planned(0);
            newest = 0;
            ForgetPast(decisionS);
        }

        /// <summary>Where it was some decisions ago. Before it appeared, it is taken to have held its course.</summary>
        public Vec PositionAgo(int decisions) => past[(newest + Memory - decisions) % Memory];

        /// <summary>Sails one decision, to the given time.</summary>
        public void Advance(double timeS, double decisionS, in ShipState own, in Rules rules, Rng rng)
        {
            Previous = State;
            if (State.Present && (erratic || lawful))
            {
                ChooseCourse(decisionS, own, rules, rng);
            }

            State = offPlan ? Steered().After(decisionS) : Planned(timeS);
            newest = (newest + 1) % Memory;
            past[newest] = State.Position;
            if (State.Present && !Previous.Present)
            {
                ForgetPast(decisionS);
            }
        }

        /// <summary>Takes back the end of the last step, when the episode ended part of the way through it.</summary>
        public void CutShort(double fraction)
        {
            if (State.Present && Previous.Present)
            {
                State = State.At(Vec.Lerp(Previous.Position, State.Position, fraction));
            }
        }

        void ForgetPast(double decisionS)
        {
            for (int ago = 0; ago < Memory; ago++)
            {
                past[(newest + Memory - ago) % Memory] = State.After(-ago * decisionS).Position;
            }
        }

        void ChooseCourse(double decisionS, in ShipState own, in Rules rules, Rng rng)
        {
            if (erratic)
            {
                if (rng.Chance(WhimChance))
                {
                    Want(State.CourseDeg + rng.Uniform(LeastWhimDeg, MostWhimDeg) * (rng.Chance(0.5) ? 1 : -1));
                }

                return;
            }

            var approach = new Approach(State, own);
            if (approach.Risks(rules.SafeDistanceM) && approach.TimeS < GiveWayDecisions * decisionS)
            {
                if (!rules.Duties(rules.Classify(State, own), State, own).Has(Duty.StandOn))
                {
                    Want((offPlan ? plannedCourseDeg : State.CourseDeg) + GiveWayDeg);
                }
            }
            else if (offPlan && !approach.Closing)
            {
                wantedCourseDeg = plannedCourseDeg;
            }
        }

        void Want(double courseDeg)
        {
            plannedCourseDeg = offPlan ? plannedCourseDeg : State.CourseDeg;
            wantedCourseDeg = courseDeg;
            offPlan = true;
        }

        ShipState Steered()
        {
            double turn = Math.Clamp(Angles.Signed(wantedCourseDeg - State.CourseDeg), -TurnPerDecisionDeg, TurnPerDecisionDeg);
            return turn == 0 ? State : ShipState.Steering(State.Position, State.CourseDeg + turn, State.Velocity.Length);
        }

        ShipState Planned(double timeS)
        {
            int last = plan.Fixes.Count - 1;
            if (timeS < plan.Fixes[0].TimeS || (plan.Leaves && timeS > plan.Fixes[last].TimeS))
            {
                return default;
            }

            while (fix + 1 < last && plan.Fixes[fix + 1].TimeS <= timeS)
            {
                (double fromS, Vec from) = plan.Fixes[++fix];
                (double toS, Vec to) = plan.Fixes[fix + 1];
                Vec velocity = (to - from) / (toS - fromS);
                run = new ShipState(from, velocity, velocity.SquaredLength > 0 ? velocity.DirectionDeg : run.CourseDeg);
            }

            return run.After(timeS - plan.Fixes[fix].TimeS);
        }
    }
}
