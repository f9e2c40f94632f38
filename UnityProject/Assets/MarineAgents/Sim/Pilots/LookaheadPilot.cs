using System;

namespace MarineAgents
{
    /// <summary>
    /// A look-ahead planner in the manner of SB-MPC. It sails each course offset through the
    /// vessel's real turn, and prices that path's risk, its breaches of the rules and its manoeuvring.
    /// </summary>
    public sealed class LookaheadPilot : CourseSearchPilot
    {
        // Tuned as docs/evaluation.md says. Times are in decisions.
        const double ShipDecisions = 64;
        const double ReefDecisions = 9.7;
        const double ShipMarginCells = 0.27;
        const double ReefMarginCells = 0.46;
        const double UrgentDecisions = 21;
        const double ShipCost = 13;
        const double ReefCost = 21;
        const double DepthCost = 9.5;
        const double BreachCost = 1.3;
        const double BarredDecisions = 30;
        const double BarredCost = 0.5;
        const double PortFactor = 1.8;
        const double ChangeCost = 0.11;

        readonly Forecast forecast = new Forecast();

        protected override double ShipHorizon => ShipDecisions;

        protected override double ReefHorizon => ReefDecisions;

        protected override double DetourCost(Navigator navigator, double courseDeg)
        {
            double offset = Angles.Signed(courseDeg - navigator.HomingCourseDeg) / 90;
            double change = Between(courseDeg, navigator.OrderedCourseDeg);
            return (offset < 0 ? -PortFactor * offset : offset) + ChangeCost * change;
        }

        protected override double HazardCost(Navigator navigator, double courseDeg)
        {
            forecast.Predict(navigator, courseDeg, (int)Math.Max(ShipDecisions, ReefDecisions));
            return ShipCost * ShipsRisk(navigator) + ReefCost * ReefsRisk(navigator) + BreachCost * forecast.Breaches(navigator)
                + (StillBarred(navigator, courseDeg, BarredDecisions) ? BarredCost : 0);
        }

        static double Risk(double missM, double berthM, double decisionsAway)
        {
            double depth = Berths.Intrusion(missM, berthM);
            double lateness = decisionsAway / UrgentDecisions;
            return depth > 0 ? (1 + DepthCost * depth) / (1 + lateness * lateness) : 0;
        }

        double ShipsRisk(Navigator navigator)
        {
            double risk = 0;
            foreach (int ship in Ships)
            {
                if (!navigator.Encounters.MustHoldFor(ship))
                {
                    double miss = forecast.Miss(navigator.Tracker.Ships[ship], out double timeS);
                    risk += Risk(miss, Berths.FromShip(navigator, ship, ShipMarginCells, timeS), timeS / navigator.DecisionS);
                }
            }

            return risk;
        }

        double ReefsRisk(Navigator navigator)
        {
            double risk = 0;
            double berth = Berths.FromReef(navigator, ReefMarginCells);
            foreach (Reef reef in Reefs)
            {
                double clearance = forecast.Clearance(reef, ReefDecisions * navigator.DecisionS);
                if (clearance < berth)
                {
                    double away = Math.Max(0, reef.Clearance(navigator.Own.Position)) / navigator.CellM;
                    risk = Math.Max(risk, Risk(clearance, berth, away));
                }
            }

            return risk;
        }
    }
}
