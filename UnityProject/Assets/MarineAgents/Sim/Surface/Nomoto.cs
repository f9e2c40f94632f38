using System;
using System.Runtime.CompilerServices;

namespace MarineAgents
{
    /// <summary>Yaw dynamics, solved exactly over a tick during which the rudder order is held.</summary>
    public readonly struct Nomoto
    {
        readonly double gain;
        readonly double tickS;
        readonly double lagS;
        readonly double rudderLagS;
        readonly double rateDecay;
        readonly double rudderDecay;
        readonly double rudderToRate;

        public Nomoto(double gainPerS, double lagS, double rudderLagS, double tickS)
        {
            gain = gainPerS;
            this.tickS = tickS;
            this.lagS = lagS;
            this.rudderLagS = rudderLagS;
            rateDecay = Math.Exp(-tickS / lagS);
            rudderDecay = Math.Exp(-tickS / rudderLagS);
            rudderToRate = gainPerS * rudderLagS / (lagS - rudderLagS) * (rateDecay - rudderDecay);
        }

        /// <returns>The change of heading over the tick, in degrees.</returns>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public double Tick(ref double rate, ref double rudder, double rudderOrder)
        {
            double steadyRate = gain * rudderOrder;
            double rudderGap = rudder - rudderOrder;
            double nextRate = steadyRate + (rate - steadyRate) * rateDecay + rudderGap * rudderToRate;

            // The integral of T r' + r = K delta over the tick.
            double turn = steadyRate * tickS + gain * rudderLagS * (1 - rudderDecay) * rudderGap - lagS * (nextRate - rate);
            rate = nextRate;
            rudder = rudderOrder + rudderGap * rudderDecay;
            return turn;
        }
    }
}
