using System;

namespace MarineAgents
{
    /// <summary>
    /// Velocity obstacles with the COLREGs. A velocity inside a hazard's cone
    /// costs more the sooner it enters the hazard's berth, and a give-way ship keeps to the starboard of each cone.
    /// </summary>
    public sealed class VelocityObstaclePilot : CourseSearchPilot
    {
        // Tuned as docs/evaluation.md says. Times are in decisions.
        const double ShipDecisions = 66;
        const double ReefDecisions = 13;
        const double ShipMarginCells = 0.15;
        const double ReefMarginCells = 0.63;
        const double TurnDelayShare = 0.28;
        const double UrgentDecisions = 5.3;
        const double ShipCost = 6.2;
        const double ReefCost = 28;
        const double DepthCost = 2.3;
        const double WrongSideCost = 0.46;
        const double BarredDecisions = 29;
        const double BarredCost = 0.32;
        const double HoldCost = 1.4;
        const double ChangeCost = 0.68;

        protected override double ShipHorizon => ShipDecisions;

        protected override double ReefHorizon => ReefDecisions;

        protected override double DetourCost(Navigator navigator, double courseDeg) =>
            Between(courseDeg, navigator.HomingCourseDeg) + ChangeCost * Between(courseDeg, navigator.OrderedCourseDeg);

        protected override double HazardCost(Navigator navigator, double courseDeg)
        {
            // A cone assumes that the velocity changes at once, so it is drawn from part of the way through the turn.
            Steering steering = navigator.Steering;
            double turnDeg = Angles.Signed(courseDeg - navigator.Own.CourseDeg);
            double turning = Math.Abs(turnDeg) / steering.TurnPerDecisionDeg + steering.LagDecisions;
            double delayS = TurnDelayShare * turning * navigator.DecisionS;
            var motion = new Motion { Position = navigator.Own.After(delayS).Position, HeadingDeg = steering.HeadingFor(courseDeg) };
            ShipState own = steering.OverGround(motion);

            // Nothing beyond the goal matters to a course that reaches it.
            var goal = new ShipState(navigator.Passage.Waypoint, default, 0);
            var toGoal = new Approach(own, goal);
            double untilS = navigator.Passage.OnLastLeg && toGoal.DistanceM < navigator.ArrivalRadiusM ? toGoal.TimeS : double.MaxValue;
            return ShipsCost(navigator, own, delayS, untilS) + ReefsCost(navigator, own, untilS) + RulesCost(navigator, own, turnDeg)
                + (StillBarred(navigator, courseDeg, BarredDecisions) ? BarredCost : 0);
        }

        static double ConeCost(double missM, double berthM, double decisionsAway) =>
            missM < berthM ? (1 + DepthCost * Berths.Intrusion(missM, berthM)) / (1 + decisionsAway / UrgentDecisions) : 0;

        static double RulesCost(Navigator navigator, in ShipState own, double turnDeg)
        {
            double cost = 0;
            foreach (int ship in navigator.Encounters.OpenShips)
            {
                ref readonly Encounter encounter = ref navigator.Encounters.With(ship);
                ShipState target = navigator.Tracker.Ships[ship];
                Vec offset = target.Position - navigator.Own.Position;
                if (encounter.MustHold)
                {
                    cost += HoldCost * Between(own.CourseDeg, navigator.OrderedCourseDeg);
                }
                else if (encounter.Duties.Has(Duty.TurnToStarboard | Duty.PassAstern) && new Approach(navigator.Own, target).Closing)
                {
                    cost += offset.Cross(own.Velocity - target.Velocity) < 0 ? WrongSideCost : 0;
                }
                else if (encounter.Duties.Has(Duty.NoTurnToPort) && encounter.AtRisk)
                {
                    cost += turnDeg < -1 ? WrongSideCost : 0;
                }
            }

            return cost;
        }

        double ShipsCost(Navigator navigator, in ShipState own, double delayS, double untilS)
        {
            double cost = 0;
            double horizonS = Math.Min(untilS, ShipDecisions * navigator.DecisionS);
            foreach (int ship in Ships)
            {
                if (navigator.Encounters.MustHoldFor(ship))
                {
                    continue;
                }

                ShipState target = navigator.Tracker.Ships[ship].After(delayS);
                double timeS = Math.Min(new Approach(own, target).TimeS, horizonS);
                double miss = (target.After(timeS).Position - own.After(timeS).Position).Length;
                Vec offset = navigator.Tracker.Ships[ship].Position - navigator.Own.Position;
                Vec afterDelay = target.Position - own.Position;
                miss = Sweep.NearestFraction(offset, afterDelay) > 0 ? Math.Min(miss, Math.Sqrt(Sweep.SquaredMiss(offset, afterDelay))) : miss;
                cost += ConeCost(miss, Berths.FromShip(navigator, ship, ShipMarginCells, timeS), timeS / navigator.DecisionS);
            }

            return ShipCost * cost;
        }

        // The worst reef and not the sum, or a shore would count for as many edges as it has.
        double ReefsCost(Navigator navigator, in ShipState own, double untilS)
        {
            double cost = 0;
            double berth = Berths.FromReef(navigator, ReefMarginCells);
            Vec end = own.After(Math.Min(untilS, ReefDecisions * navigator.DecisionS)).Position;
            foreach (Reef reef in Reefs)
            {
                double clearance = Math.Min(reef.Clearance(navigator.Own.Position, own.Position), reef.Clearance(own.Position, end));
                if (clearance < berth)
                {
                    double away = Math.Max(0, reef.Clearance(own.Position)) / navigator.CellM;
                    cost = Math.Max(cost, ConeCost(clearance, berth, away));
                }
            }

            return ReefCost * cost;
        }
    }
}
