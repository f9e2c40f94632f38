using System;
using static MarineAgents.UnderwaterSettings;

namespace MarineAgents
{
    /// <summary>
    /// The classical baseline: PID on the measured error, plus the still-water drag at the target's velocity.
    /// The gains are for sway and heave; surge takes them scaled by its mass.
    /// </summary>
    internal sealed class TrackingPid
    {
        readonly Settings settings;
        Axes integral;

        public TrackingPid(Settings settings) => this.settings = settings;

        /// <summary>In -1..1.</summary>
        public Axes Action { get; private set; }

        public void Reset() => integral = default;

        /// <summary>Call once for each measurement.</summary>
        public void Measure(Axes error, Axes velocity, Axes targetVelocity, double dt)
        {
            Axes feedback = settings[PdPositionGain] * error + settings[PdVelocityGain] * (targetVelocity - velocity)
                + settings[PdIntegralGain] * integral;
            Axes wanted = (1 / Remus100.Mass.Sway * Remus100.Mass * feedback + Remus100.Drag(targetVelocity)) / Remus100.MaxThrust;
            Action = wanted.Clamped;

            // A saturated axis does not integrate, or it would wind up.
            integral += dt * error * new Axes(Unsaturated(wanted.Surge), Unsaturated(wanted.Sway), Unsaturated(wanted.Heave));
        }

        static double Unsaturated(double action) => Math.Abs(action) < 1 ? 1 : 0;
    }
}
