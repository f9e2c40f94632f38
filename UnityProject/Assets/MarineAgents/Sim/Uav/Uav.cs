using System;
using System.Collections.Generic;

namespace MarineAgents
{
    /// <summary>The drone above own ship. It detects Obships once a decision, and lands on deck at the goal.</summary>
    public sealed class Uav
    {
        const double CruiseCells = 6;
        const double DescentCells = 8;
        const double FogCells = 15;

        readonly Settings settings;
        Scenario scenario;
        List<Obship> obships;
        Tracker tracker;
        Rng rng;

        public Uav(Settings worldSettings) => settings = worldSettings;

        /// <summary>Above own ship's deck; 0 once it has landed.</summary>
        public double AltitudeM { get; private set; }

        /// <summary>It is aloft before own ship sails, so the first decision has velocities to go by.</summary>
        public void TakeOff(Scenario plan, List<Obship> ships, Tracker reportTo, Rng noise)
        {
            scenario = plan;
            obships = ships;
            tracker = reportTo;
            rng = noise;
            for (int ago = Obship.Memory - 1 + Latency; ago > Latency; ago--)
            {
                Detect(0, ago, plan.Start);
            }
        }

        public void Look(double timeS, Vec ownPosition, bool arrived)
        {
            double toLand = ((scenario.Goal - ownPosition).Length - scenario.ArrivalRadiusM) / (DescentCells * scenario.CellM);
            AltitudeM = arrived ? 0 : CruiseCells * scenario.CellM * Math.Clamp(toLand, 0.1, 1);
            Detect(timeS, Latency, ownPosition);
        }

        int Latency => settings.Whole(SurfaceSettings.UavLatency);

        void Detect(double timeS, int ago, Vec ownPosition)
        {
            double rangeCells = settings[SurfaceSettings.UavRangeCells];
            double range = (settings.IsOn(SurfaceSettings.RestrictedVisibility) ? Math.Min(rangeCells, FogCells) : rangeCells) * scenario.CellM;
            double noise = settings[SurfaceSettings.UavNoiseCells] * scenario.CellM;
            double missRate = settings[SurfaceSettings.UavMissRate];
            double agoS = ago * scenario.DecisionS;
            for (int ship = 0; ship < scenario.Ships.Count; ship++)
            {
                // Drawn for every ship, so that two pilots on one seed meet the same noise.
                bool missed = missRate > 0 && rng.Chance(missRate);
                Vec error = noise > 0 ? new Vec(rng.Gaussian(), rng.Gaussian()) * noise : default;
                Obship obship = obships[ship];
                Vec position = timeS > 0 ? obship.PositionAgo(ago) : obship.State.After(-agoS).Position;
                if (obship.State.Present && !missed && (position - ownPosition).SquaredLength <= range * range)
                {
                    tracker.Detect(ship, timeS - agoS, position + error, noise, obship.LengthM);
                }
            }
        }
    }
}
