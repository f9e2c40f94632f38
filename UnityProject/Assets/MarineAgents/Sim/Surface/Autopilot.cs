namespace MarineAgents
{
    /// <summary>Turns a heading error into a rate of turn, and that into a rudder order.</summary>
    public readonly struct Autopilot
    {
        readonly double ratePerError;
        readonly double rateLimit;
        readonly double rudderPerRate;
        readonly double rudderPerRateError;
        readonly double rudderLimit;

        public Autopilot(double gainPerS, double lagS, double rudderLimitDeg, double turnRateLimitDegPerS)
        {
            BuildUpS = turnRateLimitDegPerS * lagS / (gainPerS * rudderLimitDeg);

            // The rate loop is four times as quick as the heading loop, which damps the pair critically.
            double headingLoopS = BuildUpS / 2;
            RateLoopS = headingLoopS / 4;
            ratePerError = 1 / headingLoopS;
            rateLimit = turnRateLimitDegPerS;
            rudderPerRate = 1 / gainPerS;
            rudderPerRateError = lagS / RateLoopS / gainPerS;
            rudderLimit = rudderLimitDeg;
        }

        /// <summary>How long the first acceleration under full rudder would take to reach the fastest turn.</summary>
        public double BuildUpS { get; }

        /// <summary>The inner loop's time constant. The autopilot must run at least this often.</summary>
        public double RateLoopS { get; }

        public double RudderOrder(double headingErrorDeg, double turnRateDegPerS)
        {
            double wanted = Within(headingErrorDeg * ratePerError, rateLimit);
            return Within(wanted * rudderPerRate + (wanted - turnRateDegPerS) * rudderPerRateError, rudderLimit);
        }

        static double Within(double value, double limit) => value > limit ? limit : value < -limit ? -limit : value;
    }
}
