using System;

namespace MarineAgents
{
    /// <summary>SplitMix64. It is ours so that a seed names the same episode under .NET and in Unity.</summary>
    public sealed class Rng
    {
        const ulong Increment = 0x9E3779B97F4A7C15;

        ulong state;

        /// <summary>
        /// The seed of a world's nth training episode. Its top bit is set, so it is never a seed that a user names.
        /// </summary>
        public static ulong TrainingSeed(ulong runSeed, int world, long episode) =>
            Mix(Mix(Mix(runSeed) ^ (ulong)world) ^ (ulong)episode) | (1UL << 63);

        /// <summary>Starts again. Streams of one seed are independent, so noise does not disturb traffic.</summary>
        public void Seed(ulong seed, uint stream) => state = Mix(Mix(seed) ^ stream);

        /// <summary>Uniform in [0, 1).</summary>
        public double Next()
        {
            state = unchecked(state + Increment);
            return (Mix(state) >> 11) * (1.0 / (1UL << 53));
        }

        public double Uniform(double low, double high) => low + (high - low) * Next();

        /// <summary>A whole number from 0 to count - 1.</summary>
        public int Below(int count) => (int)(Next() * count);

        public bool Chance(double probability) => Next() < probability;

        public double Gaussian() => Math.Sqrt(-2 * Math.Log(1 - Next())) * Math.Cos(2 * Math.PI * Next());

        static ulong Mix(ulong bits)
        {
            unchecked
            {
                bits += Increment;
                bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
                bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
                return bits ^ (bits >> 31);
            }
        }
    }
}
