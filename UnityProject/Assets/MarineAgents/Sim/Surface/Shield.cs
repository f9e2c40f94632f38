using System;
using System.Collections.Generic;

namespace MarineAgents
{
    /// <summary>
    /// Finds the orders that lead to collision, grounding or a plain breach of the rules, from the vessel's real
    /// turning and the tracker's estimates. When all do, it leaves the least bad.
    /// </summary>
    public sealed class Shield
    {
        const int ShipHorizon = 12;
        const int ReefHorizon = 8;
        const double ShipMarginCells = 0.1;
        const double MostDoubtCells = 1;
        const double ContactMarginCells = 0.6;
        const double ReefMarginCells = 0.4;

        // Contact outweighs losing the safe distance, which outweighs any other clause.
        const double ContactCost = 8;
        const double TooCloseCost = 1;
        const double ClauseCost = 0.15;
        const double AsGoodAsBest = 1.1;
        const double SameCourseDeg = 1e-10;

        readonly Forecast forecast = new Forecast();
        readonly List<int> ships = new List<int>(16);
        readonly List<Reef> reefs = new List<Reef>(16);
        readonly double[] costs;
        double allowedCost;

        public Shield(int orders) => costs = new double[orders];

        public bool Allows(int order) => costs[order] <= allowedCost;

        public void Review(Navigator navigator)
        {
            GatherHazards(navigator);
            double least = double.MaxValue;
            for (int order = 0; order < costs.Length; order++)
            {
                costs[order] = order != Orders.Hold && IsAsHold(navigator, order) ? costs[Orders.Hold] : Cost(navigator, order);
                least = Math.Min(least, costs[order]);
            }

            allowedCost = least * AsGoodAsBest;
        }

        /// <summary>Whether a review would forbid one order. It forecasts others only until one is clearly better.</summary>
        public bool Objects(Navigator navigator, int order)
        {
            GatherHazards(navigator);
            double cost = Cost(navigator, order);
            for (int other = 0; cost > 0 && other < costs.Length; other++)
            {
                if (other != order && cost > Cost(navigator, other) * AsGoodAsBest)
                {
                    return true;
                }
            }

            return false;
        }

        static bool IsAsHold(Navigator navigator, int order) =>
            Math.Abs(Angles.Signed(navigator.Orders.Course(order, navigator) - navigator.OrderedCourseDeg)) < SameCourseDeg;

        double Cost(Navigator navigator, int order)
        {
            forecast.Predict(navigator, navigator.Orders.Course(IsAsHold(navigator, order) ? Orders.Hold : order, navigator), ShipHorizon);
            return ShipCost(navigator) + ReefCost(navigator) + ClauseCost * forecast.Breaches(navigator);
        }

        void GatherHazards(Navigator navigator)
        {
            Vec here = navigator.Own.Position;
            double stride = navigator.TopSpeedMps * navigator.DecisionS;
            double shipReach = ShipHorizon * stride + navigator.SafeDistanceM + (ShipMarginCells + MostDoubtCells) * navigator.CellM;
            ships.Clear();
            ReadOnlySpan<ShipState> tracks = navigator.Tracker.Ships;
            for (int ship = 0; ship < tracks.Length; ship++)
            {
                Vec offset = tracks[ship].Position - here;
                double reach = shipReach + navigator.Tracker.LengthM(ship) / 2;
                if (tracks[ship].Present
                    && Sweep.SquaredMiss(offset, offset + tracks[ship].Velocity * (ShipHorizon * navigator.DecisionS)) < reach * reach)
                {
                    ships.Add(ship);
                }
            }

            reefs.Clear();
            foreach (Reef reef in navigator.Hazards)
            {
                if (reef.Clearance(here) < ReefHorizon * stride + navigator.LengthM / 2 + navigator.CellM)
                {
                    reefs.Add(reef);
                }
            }
        }

        double ShipCost(Navigator navigator)
        {
            double cost = 0;
            foreach (int ship in ships)
            {
                if (navigator.Encounters.MustHoldFor(ship))
                {
                    continue;
                }

                double miss = forecast.Miss(navigator.Tracker.Ships[ship], out double timeS);
                double doubt = Math.Min(navigator.Tracker.DoubtM(ship, timeS), MostDoubtCells * navigator.CellM);
                double safe = navigator.SafeDistanceM + ShipMarginCells * navigator.CellM + doubt;
                double contact = (navigator.LengthM + navigator.Tracker.LengthM(ship)) / 2 + ContactMarginCells * navigator.CellM + doubt;
                if (miss < safe || miss < contact)
                {
                    cost += Urgency(timeS / navigator.DecisionS) * (TooCloseCost * Depth(miss, safe) + ContactCost * Depth(miss, contact));
                }
            }

            return cost;
        }

        // The worst reef and not the sum, or a shore would count for as many edges as it has.
        double ReefCost(Navigator navigator)
        {
            double cost = 0;
            double needed = navigator.LengthM / 2 + ReefMarginCells * navigator.CellM;
            foreach (Reef reef in reefs)
            {
                double clearance = forecast.Clearance(reef, ReefHorizon * navigator.DecisionS);
                if (clearance < needed)
                {
                    int decisions = 1;
                    while (decisions < ReefHorizon && forecast.Clearance(reef, decisions * navigator.DecisionS) >= needed)
                    {
                        decisions++;
                    }

                    cost = Math.Max(cost, ContactCost * Urgency(decisions) * Depth(clearance + reef.RadiusM, needed + reef.RadiusM));
                }
            }

            return cost;
        }

        /// <summary>0 outside a limit; from a third at the limit to 1 at dead centre.</summary>
        static double Depth(double distance, double limit) => distance < limit ? 1 - 2.0 / 3 * distance / limit : 0;

        /// <summary>Far trouble counts for less, since later orders may yet avoid it.</summary>
        static double Urgency(double decisions) => 1 / (1 + decisions * decisions / 36);
    }
}
