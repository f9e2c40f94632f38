using System.Collections.Generic;

namespace MarineAgents
{
    /// <summary>A vessel's first-order Nomoto model, T r' + r = K delta, behind a rudder that lags.</summary>
    public sealed class Vessel
    {
        /// <summary>K, T, rudder, speed and safe distance: Sawada et al. 2021. The length is ours.</summary>
        public static readonly Vessel Imazu = new Vessel(
            "imazu", lengthM: 100, speedMps: 12 * 1852.0 / 3600, safeDistanceM: 926,
            gainPerS: 0.05, lagS: 50, rudderLagS: 2.5, rudderLimitDeg: 10, turnRateLimitDegPerS: 0.5);

        /// <summary>
        /// Length, T and turn rate: Fossen's PythonVehicleSimulator. It steers by two propellers, so the rudder that
        /// stands for them is ours, as are the cruising speed and a safe distance of three lengths.
        /// </summary>
        public static readonly Vessel Otter = new Vessel(
            "otter", lengthM: 2, speedMps: 1.5, safeDistanceM: 6,
            gainPerS: 0.4, lagS: 1, rudderLagS: 0.05, rudderLimitDeg: 30, turnRateLimitDegPerS: 10);

        /// <summary>
        /// Length, T (yaw inertia 19,703 over linear drag 1,281) and turn rate: NTNU's colav-simulator. The rudder,
        /// the cruising speed and a safe distance of three lengths are ours.
        /// </summary>
        public static readonly Vessel Viknes = new Vessel(
            "viknes", lengthM: 8.45, speedMps: 5, safeDistanceM: 25.35,
            gainPerS: 3.6, lagS: 19703.0 / 1281, rudderLagS: 0.1, rudderLimitDeg: 30, turnRateLimitDegPerS: 15);

        /// <summary>In the order of the setting <c>vessel</c>.</summary>
        public static readonly IReadOnlyList<Vessel> Presets = new[] { Imazu, Otter, Viknes };

        Vessel(
            string name, double lengthM, double speedMps, double safeDistanceM,
            double gainPerS, double lagS, double rudderLagS, double rudderLimitDeg, double turnRateLimitDegPerS)
        {
            Name = name;
            LengthM = lengthM;
            SpeedMps = speedMps;
            SafeDistanceM = safeDistanceM;
            GainPerS = gainPerS;
            LagS = lagS;
            RudderLagS = rudderLagS;
            RudderLimitDeg = rudderLimitDeg;
            TurnRateLimitDegPerS = turnRateLimitDegPerS;
        }

        public string Name { get; }

        /// <summary>Length, speed and safe distance serve generated layouts. A scenario gives its own.</summary>
        public double LengthM { get; }

        public double SpeedMps { get; }

        public double SafeDistanceM { get; }

        /// <summary>Nomoto's K.</summary>
        public double GainPerS { get; }

        /// <summary>Nomoto's T.</summary>
        public double LagS { get; }

        public double RudderLagS { get; }

        public double RudderLimitDeg { get; }

        /// <summary>The fastest turn that the autopilot asks for.</summary>
        public double TurnRateLimitDegPerS { get; }
    }
}
