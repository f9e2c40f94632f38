using System;

namespace MarineAgents
{
    /// <summary>
    /// Artificial potential fields. The waypoint pulls with unit force. A hazard pushes outward when it is near, and
    /// sideways when it lies on the relative course: to starboard, where the COLREGs ask for that.
    /// </summary>
    public sealed class PotentialFieldPilot : ISurfacePilot
    {
        // Tuned as docs/evaluation.md says. Times are in decisions.
        const double ShipDecisions = 41;
        const double ShipMarginCells = 0.85;
        const double ShipSidePush = 6.7;
        const double ShipOutwardPush = 3.5;
        const double ReefDecisions = 28;
        const double ReefMarginCells = 3;
        const double ReefSidePush = 5.7;
        const double ReefOutwardPush = 4.5;
        const double Response = 0.4;
        const double HoldingPush = 0.18;
        const double WrongSideBerths = 0.89;

        public void Reset()
        {
        }

        public double Course(Navigator navigator)
        {
            Vec push = ReefsPush(navigator);
            bool holding = false;
            ReadOnlySpan<ShipState> tracks = navigator.Tracker.Ships;
            for (int ship = 0; ship < tracks.Length; ship++)
            {
                bool holdFor = navigator.Encounters.MustHoldFor(ship);
                holding |= holdFor && navigator.Encounters.With(ship).AtRisk;
                push += tracks[ship].Present && !holdFor ? ShipPush(navigator, ship) : default;
            }

            // The order follows the field only part of the way, which damps the weaving that such fields cause.
            double ordered = navigator.OrderedCourseDeg;
            double wanted = (Vec.Toward(navigator.HomingCourseDeg) + push).DirectionDeg;
            double response = push.SquaredLength == 0 && navigator.Passage.ToWaypointM < navigator.SafeDistanceM ? 1 : Math.Min(1, Response);
            return holding && push.Length < HoldingPush ? ordered : ordered + response * Angles.Signed(wanted - ordered);
        }

        static Vec ShipPush(Navigator navigator, int ship)
        {
            ShipState target = navigator.Tracker.Ships[ship];
            Duty duties = navigator.Encounters.IsOpen(ship) ? navigator.Encounters.With(ship).Duties : Duty.None;
            double berth = Berths.FromShip(navigator, ship, ShipMarginCells, 0);
            Vec outward = Outward(navigator.Own.Position - target.Position, berth) * ShipOutwardPush;
            bool toStarboard = duties.Has(Duty.TurnToStarboard | Duty.PassAstern);
            return outward + Sideways(navigator, target, berth, ShipDecisions, toStarboard) * ShipSidePush;
        }

        // Of a shore only the edge that pushes hardest counts, or it would push as many times as it has edges.
        static Vec ReefsPush(Navigator navigator)
        {
            Vec here = navigator.Own.Position;
            Vec discs = default;
            Vec shore = default;
            foreach (Reef reef in navigator.Hazards)
            {
                Vec nearest = Vec.Lerp(reef.From, reef.To, Sweep.NearestFraction(reef.From - here, reef.To - here));
                double berth = Berths.FromReef(navigator, ReefMarginCells) + reef.RadiusM;
                Vec push = Outward(here - nearest, berth) * ReefOutwardPush
                    + Sideways(navigator, new ShipState(nearest, default, 0), berth, ReefDecisions, toStarboard: false) * ReefSidePush;
                discs += reef.IsShore ? default : push;
                shore = reef.IsShore && push.SquaredLength > shore.SquaredLength ? push : shore;
            }

            // A goal beside a reef must still be reached.
            return (discs + shore) * Math.Min(1, navigator.Passage.ToGoalM / navigator.SafeDistanceM);
        }

        static Vec Outward(Vec away, double berthM) => away.Length < berthM && away.Length > 0
            ? away * (Berths.Intrusion(away.Length, berthM) * berthM / away.SquaredLength)
            : default;

        /// <summary>Across the relative course, the harder the nearer and sooner the hazard would pass.</summary>
        static Vec Sideways(Navigator navigator, in ShipState hazard, double berthM, double decisions, bool toStarboard)
        {
            // From the course ordered, since the present one lags and the push would overshoot.
            var own = ShipState.Steering(navigator.Own.Position, navigator.OrderedCourseDeg, navigator.Own.Velocity.Length);
            var approach = new Approach(own, hazard);
            double horizonS = Math.Min(decisions * navigator.DecisionS, navigator.Passage.ToGoalM / navigator.SpeedMps);
            if (!approach.Closing || approach.TimeS >= horizonS)
            {
                return default;
            }

            Vec relative = own.Velocity - hazard.Velocity;
            Vec starboard = relative.Starboard / relative.Length;
            double toPortM = -starboard.Dot(hazard.Position - own.Position);
            double side = toPortM >= 0 || (toStarboard && -toPortM < WrongSideBerths * berthM) ? 1 : -1;

            // At a fixed speed only a push on the beam has any effect.
            Vec beam = Vec.Toward(own.CourseDeg + (starboard.Dot(own.Velocity.Starboard) >= 0 ? 90 : -90));
            return beam * (side * Berths.Intrusion(side * toPortM, berthM) * (1 - approach.TimeS / horizonS));
        }
    }
}
