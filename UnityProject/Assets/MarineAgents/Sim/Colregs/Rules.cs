using System;

namespace MarineAgents
{
    /// <summary>Which kind of encounter two ships are in, and what it asks of us.</summary>
    public readonly struct Rules
    {
        const int WoernerProfile = 1;
        const int PaperProfile = 2;
        const double AbaftBeamDeg = 112.5;

        // A projection moves a ship that was placed on a boundary by a little.
        const double ToleranceDeg = 0.01;
        const double ReciprocalDeg = 6;
        const double MakingWayShare = 0.02;

        readonly int profile;
        readonly bool restricted;

        public Rules(double safeDistanceM, int profile, bool restrictedVisibility)
        {
            SafeDistanceM = safeDistanceM;
            this.profile = profile;
            restricted = restrictedVisibility;
        }

        public double SafeDistanceM { get; }

        public static Rules Of(Scenario scenario, Settings settings) => new Rules(
            scenario.SafeDistanceM, settings.Whole(SurfaceSettings.ColregsProfile), settings.IsOn(SurfaceSettings.RestrictedVisibility));

        public EncounterType Classify(in ShipState own, in ShipState target)
        {
            // A moored ship has no aspect. We keep clear of it on either side, as when overtaking.
            if (target.Velocity.Length < MakingWayShare * own.Velocity.Length)
            {
                return EncounterType.Overtaking;
            }

            double beta = Approach.BearingDeg(own, target);
            return profile == PaperProfile ? ByBearing(beta) : ByAspect(beta, Approach.BearingDeg(target, own));
        }

        public Duty Duties(EncounterType type, in ShipState own, in ShipState target)
        {
            // The paper's section 3.2. Out of sight of one another, no ship stands on.
            if (restricted)
            {
                return Approach.BearingDeg(own, target) >= -ToleranceDeg ? Duty.TurnToStarboard : Duty.None;
            }

            return type switch
            {
                EncounterType.HeadOn => Duty.TurnToStarboard | Duty.PassPortToPort,
                EncounterType.CrossingGiveWay => Duty.PassAstern,
                EncounterType.CrossingStandOn => Duty.StandOn | Duty.NoTurnToPort,
                EncounterType.Overtaken => Duty.StandOn,
                _ => Duty.None,
            };
        }

        static EncounterType ByBearing(double beta) =>
            Math.Abs(beta) <= 5 + ToleranceDeg ? EncounterType.HeadOn
            : Math.Abs(beta) > AbaftBeamDeg ? EncounterType.Overtaken
            : beta > 0 ? EncounterType.CrossingGiveWay
            : EncounterType.CrossingStandOn;

        EncounterType ByAspect(double beta, double alpha)
        {
            bool woerner = profile == WoernerProfile;
            double overtaking = (woerner ? 45 : 67.5) + ToleranceDeg;
            double headOn = (woerner ? 13 : 5) + ToleranceDeg;
            double crossing = (woerner ? 10 : 5) + ToleranceDeg;
            return Math.Abs(beta) > AbaftBeamDeg && Math.Abs(alpha) <= overtaking ? EncounterType.Overtaken
                : Math.Abs(alpha) > AbaftBeamDeg && Math.Abs(beta) <= overtaking ? EncounterType.Overtaking
                : Math.Abs(beta) <= headOn && Math.Abs(alpha) <= headOn ? EncounterType.HeadOn
                : GivesWay(beta, alpha, crossing) ? EncounterType.CrossingGiveWay
                : GivesWay(alpha, beta, crossing) ? EncounterType.CrossingStandOn
                : Math.Abs(beta - alpha) <= ReciprocalDeg ? EncounterType.HeadOn
                : beta > alpha ? EncounterType.CrossingGiveWay
                : EncounterType.CrossingStandOn;
        }

        static bool GivesWay(double bearing, double aspect, double limit) =>
            bearing > 0 && bearing < AbaftBeamDeg && aspect > -AbaftBeamDeg && aspect <= limit;
    }
}
