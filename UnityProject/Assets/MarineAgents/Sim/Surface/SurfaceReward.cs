using System;

namespace MarineAgents
{
    /// <summary>The paper's Eq. 13 to 17 and our own shaping terms, each weighted and summed apart.</summary>
    public sealed class SurfaceReward
    {
        const double HeadingLimitDeg = 15;
        const double CrossTrackLimitLengths = 0.4;
        const double NewCourseDeg = 3;
        const double ClearAlterationDeg = 25;

        readonly Settings settings;
        readonly double[] totals = new double[Enum.GetValues(typeof(Term)).Length];
        double toGoalM;
        double orderedCourseDeg;
        int kept;
        int broken;
        bool pressed;

        public SurfaceReward(Settings worldSettings) => settings = worldSettings;

        public enum Term
        {
            Voyage,
            Arrival,
            Colregs,
            Heading,
            CrossTrack,
            Progress,
            Helm,
            Risk,
            Shield,
        }

        /// <summary>The sum of the terms for the last step.</summary>
        public double Last { get; private set; }

        /// <summary>Each term's sum over the episode.</summary>
        public ReadOnlySpan<double> Totals => totals;

        public void Begin(Navigator navigator)
        {
            Array.Clear(totals, 0, totals.Length);
            Last = 0;
            toGoalM = navigator.Passage.ToGoalM;
            orderedCourseDeg = navigator.OrderedCourseDeg;
            kept = broken = 0;
            pressed = navigator.Encounters.Pressing > 0;
        }

        /// <param name="navigator">For own ship's state and route.</param>
        /// <param name="truth">The encounters as they truly are.</param>
        /// <param name="outcome">How the step left the voyage.</param>
        /// <param name="shieldObjected">Whether the shield would have masked the order.</param>
        public void Step(Navigator navigator, EncounterLog truth, Outcome outcome, bool shieldObjected)
        {
            Passage passage = navigator.Passage;
            Last = 0;
            Pay(Term.Voyage, SurfaceSettings.VoyageWeight, -1 / settings[SurfaceSettings.MapCells]);
            Pay(Term.Arrival, SurfaceSettings.ArrivalWeight, outcome switch
            {
                Outcome.Underway or Outcome.TimedOut => 0,
                Outcome.Arrived => 1,
                _ => -1,
            });

            // A breach is paid for when it happens, and not when the encounter ends, so that it is near its cause.
            Pay(Term.Colregs, SurfaceSettings.ColregsWeight, broken - truth.Broken);
            Pay(Term.Colregs, SurfaceSettings.ColregsKeptWeight, truth.Kept - kept);
            Pay(Term.Heading, SurfaceSettings.HeadingWeight, Closeness(Angles.Signed(passage.BearingDeg - navigator.Own.CourseDeg) / HeadingLimitDeg));
            Pay(Term.CrossTrack, SurfaceSettings.CrossTrackWeight, Closeness(passage.CrossTrackM / (CrossTrackLimitLengths * navigator.LengthM)));

            Pay(Term.Progress, SurfaceSettings.ProgressWeight, (toGoalM - passage.ToGoalM) / navigator.CellM);
            Pay(Term.Helm, SurfaceSettings.HelmWeight, -HelmCost(Math.Abs(Angles.Signed(navigator.OrderedCourseDeg - orderedCourseDeg))));
            Pay(Term.Risk, SurfaceSettings.RiskWeight, -truth.Pressing);
            Pay(Term.Shield, SurfaceSettings.ShieldWeight, shieldObjected ? -1 : 0);
            toGoalM = passage.ToGoalM;
            orderedCourseDeg = navigator.OrderedCourseDeg;
            kept = truth.Kept;
            broken = truth.Broken;
            pressed = truth.Pressing > 0;
        }

        // Rule 8: an alteration to avoid a ship must be large enough to be seen.
        double HelmCost(double changeDeg) => changeDeg <= NewCourseDeg ? 0 : pressed && changeDeg < ClearAlterationDeg ? 2 : 1;

        double Closeness(double shareOfLimit)
        {
            double error = Math.Abs(shareOfLimit);
            return error >= 1 ? -1 : settings.IsOn(SurfaceSettings.ErrorsAsPrinted) ? error : 1 - error;
        }

        void Pay(Term term, Setting weight, double amount)
        {
            double reward = settings[weight] * amount;
            totals[(int)term] += reward;
            Last += reward;
        }
    }
}
