using System;

namespace MarineAgents
{
    /// <summary>Own ship at its fixed speed, under its autopilot, in a current. It moves the ship and predicts it.</summary>
    public readonly struct Steering
    {
        const int LeastTicks = 4;
        const double SettledDeg = 1e-3;

        readonly Nomoto nomoto;
        readonly Autopilot autopilot;
        readonly double speedMps;
        readonly Vec current;
        readonly double decisionS;
        readonly int ticks;

        public Steering(Scenario scenario, Settings settings)
        {
            Vessel vessel = scenario.Vessel;
            double rateScale = settings[SurfaceSettings.TurnRateScale];
            double lagScale = settings[SurfaceSettings.TurnLagScale];
            double gain = vessel.GainPerS * rateScale;
            double lag = vessel.LagS * lagScale;
            speedMps = scenario.SpeedMps;
            current = scenario.Current;
            decisionS = scenario.DecisionS;
            autopilot = new Autopilot(gain, lag, vessel.RudderLimitDeg, vessel.TurnRateLimitDegPerS * rateScale);
            ticks = Math.Max(LeastTicks, (int)Math.Ceiling(decisionS / autopilot.RateLoopS));
            nomoto = new Nomoto(gain, lag, vessel.RudderLagS * lagScale, decisionS / ticks);
            TurnPerDecisionDeg = vessel.TurnRateLimitDegPerS * rateScale * decisionS;
        }

        public double TurnPerDecisionDeg { get; }

        public double LagDecisions => autopilot.BuildUpS / decisionS;

        /// <summary>The heading that makes good a course, allowing for the current.</summary>
        public double HeadingFor(double courseDeg) =>
            current.SquaredLength == 0
                ? courseDeg
                : courseDeg - Math.Asin(Vec.Toward(courseDeg).Cross(current) / speedMps) / Angles.Radian;

        public ShipState OverGround(in Motion motion) => OverGround(motion, Vec.Toward(motion.HeadingDeg));

        /// <summary>Sails one decision while the autopilot steers for a heading.</summary>
        public ShipState Advance(ref Motion motion, double orderedHeadingDeg)
        {
            double error = Angles.Signed(orderedHeadingDeg - motion.HeadingDeg);
            double rate = motion.TurnRateDegPerS;
            double rudder = motion.RudderDeg;
            Vec bow = Vec.Toward(motion.HeadingDeg);
            Vec sum = default;
            int left = ticks;
            for (; left > 0 && !IsSteady(error, rate, SettledDeg); left--)
            {
                double turn = nomoto.Tick(ref rate, ref rudder, autopilot.RudderOrder(error, rate));
                error -= turn;
                Vec next = Turned(bow, turn * Angles.Radian);
                sum += (bow + next) * 0.5;
                bow = next;
            }

            if (left > 0)
            {
                error = rate = rudder = 0;
            }

            motion.Position += (sum + bow * left) * (speedMps * decisionS / ticks) + current * decisionS;
            motion.HeadingDeg = Angles.Compass(orderedHeadingDeg - error);
            motion.TurnRateDegPerS = rate;
            motion.RudderDeg = rudder;
            return OverGround(motion, bow);
        }

        /// <summary>Whether the heading is within a tolerance of the order, and will stay so.</summary>
        public bool IsSteady(double headingErrorDeg, double turnRateDegPerS, double toleranceDeg) =>
            Math.Abs(headingErrorDeg) < toleranceDeg && Math.Abs(turnRateDegPerS) * autopilot.RateLoopS < toleranceDeg;

        ShipState OverGround(in Motion motion, Vec bow)
        {
            Vec velocity = bow * speedMps + current;
            return new ShipState(motion.Position, velocity, current.SquaredLength == 0 ? motion.HeadingDeg : velocity.DirectionDeg);
        }

        // A tick turns a few degrees at most, where the series is exact to 1e-8 and far cheaper than Sin and Cos.
        static Vec Turned(Vec unit, double radians)
        {
            double squared = radians * radians;
            double cos = 1 - squared * (0.5 - squared * (1.0 / 24));
            double sin = radians * (1 - squared * (1.0 / 6 - squared * (1.0 / 120)));
            return unit * cos + unit.Starboard * sin;
        }
    }
}
