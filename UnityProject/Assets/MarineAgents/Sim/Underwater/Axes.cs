using System;

namespace MarineAgents
{
    /// <summary>
    /// A quantity along the AUV's axes. It never rotates, so surge (x) is north, sway (y) is east and heave (z) is down.
    /// </summary>
    public readonly struct Axes
    {
        public const int Count = 3;

        public Axes(double surge, double sway, double heave)
        {
            Surge = surge;
            Sway = sway;
            Heave = heave;
        }

        public double Surge { get; }

        public double Sway { get; }

        public double Heave { get; }

        public double Sum => Surge + Sway + Heave;

        public double Length => Math.Sqrt((this * this).Sum);

        public Axes Abs => new Axes(Math.Abs(Surge), Math.Abs(Sway), Math.Abs(Heave));

        /// <summary>Each part brought into -1..1.</summary>
        public Axes Clamped => new Axes(Math.Clamp(Surge, -1, 1), Math.Clamp(Sway, -1, 1), Math.Clamp(Heave, -1, 1));

        public static Axes operator +(Axes a, Axes b) => new Axes(a.Surge + b.Surge, a.Sway + b.Sway, a.Heave + b.Heave);

        public static Axes operator -(Axes a, Axes b) => new Axes(a.Surge - b.Surge, a.Sway - b.Sway, a.Heave - b.Heave);

        /// <summary>Part by part.</summary>
        public static Axes operator *(Axes a, Axes b) => new Axes(a.Surge * b.Surge, a.Sway * b.Sway, a.Heave * b.Heave);

        /// <summary>Part by part.</summary>
        public static Axes operator /(Axes a, Axes b) => new Axes(a.Surge / b.Surge, a.Sway / b.Sway, a.Heave / b.Heave);

        public static Axes operator *(double scale, Axes a) => new Axes(scale * a.Surge, scale * a.Sway, scale * a.Heave);

        /// <summary>Each part uniform in -1..1.</summary>
        public static Axes Uniform(Rng rng) => new Axes(rng.Uniform(-1, 1), rng.Uniform(-1, 1), rng.Uniform(-1, 1));

        public static Axes Gaussian(Rng rng) => new Axes(rng.Gaussian(), rng.Gaussian(), rng.Gaussian());

        /// <returns>The rest of the span.</returns>
        public Span<float> WriteTo(Span<float> values)
        {
            values[0] = (float)Surge;
            values[1] = (float)Sway;
            values[2] = (float)Heave;
            return values.Slice(Count);
        }
    }
}
