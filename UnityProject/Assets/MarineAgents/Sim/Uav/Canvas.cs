using System;
using System.Runtime.CompilerServices;

namespace MarineAgents
{
    internal readonly struct Colour
    {
        public readonly int Red;
        public readonly int Green;
        public readonly int Blue;

        public Colour(int red, int green, int blue)
        {
            Red = red;
            Green = green;
            Blue = blue;
        }
    }

    /// <summary>
    /// Draws smooth-edged shapes on square RGB bytes, so that a part of a pixel's movement shows. Points are a row and
    /// a column, with pixel centres on whole numbers. Overlaps keep each channel's brighter value.
    /// </summary>
    internal readonly ref struct Canvas
    {
        const double RingFadesOverCore = 0.4;

        readonly Span<byte> pixels;
        readonly int side;

        public Canvas(Span<byte> pixels, int side)
        {
            this.pixels = pixels;
            this.side = side;
            pixels.Clear();
        }

        public void Disc(Vec centre, double radius, in Colour colour) => Ring(centre, 0, default, radius, colour);

        /// <summary>A disc of one colour inside a ring of another.</summary>
        public void Ring(Vec centre, double coreRadius, in Colour core, double width, in Colour colour)
        {
            double reach = coreRadius + width + 0.5;
            if (centre.North + reach < 0 || centre.East + reach < 0 || centre.North - reach > side || centre.East - reach > side)
            {
                return;
            }

            int left = First(centre.East - reach);
            int right = Last(centre.East + reach);
            for (int row = First(centre.North - reach), bottom = Last(centre.North + reach); row <= bottom; row++)
            {
                for (int column = left; column <= right; column++)
                {
                    double squared = (new Vec(row, column) - centre).SquaredLength;
                    if (squared >= reach * reach)
                    {
                        continue;
                    }

                    double cover = reach - Math.Sqrt(squared);
                    double coreCover = coreRadius > 0 ? Math.Clamp(cover - width, 0, 1) : 0;
                    if (coreCover > 0)
                    {
                        Brighten(row * side + column, core, coreCover);
                    }

                    Brighten(row * side + column, colour, (cover < 1 ? cover : 1) - RingFadesOverCore * coreCover);
                }
            }
        }

        /// <summary>A line a pixel wide, whose brightness runs from 1 at its start to a share of that at its end.</summary>
        public void Line(Vec from, Vec to, in Colour colour, double endBrightness)
        {
            // Steps along the longer axis, sharing each step between the two pixels that the line passes between.
            bool steep = Math.Abs(to.North - from.North) > Math.Abs(to.East - from.East);
            Vec start = steep ? from : new Vec(from.East, from.North);
            Vec run = (steep ? to : new Vec(to.East, to.North)) - start;
            if (run.North == 0 || Math.Max(start.East, start.East + run.East) <= -1 || Math.Min(start.East, start.East + run.East) >= side)
            {
                return;
            }

            int alongStride = steep ? side : 1;
            int acrossStride = steep ? 1 : side;
            double perStep = 1 / run.North;
            int last = Last(Math.Max(start.North, start.North + run.North));
            for (int along = First(Math.Min(start.North, start.North + run.North)); along <= last; along++)
            {
                double fraction = (along - start.North) * perStep;
                double across = start.East + run.East * fraction;
                if (across <= -1 || across >= side)
                {
                    continue;
                }

                int near = (int)(across + 1) - 1;
                double brightness = 1 + (endBrightness - 1) * fraction;
                double farShare = (across - near) * brightness;
                if (near >= 0 && near < side)
                {
                    Brighten(along * alongStride + near * acrossStride, colour, brightness - farShare);
                }

                if (near + 1 < side)
                {
                    Brighten(along * alongStride + (near + 1) * acrossStride, colour, farShare);
                }
            }
        }

        /// <summary>A line three pixels wide.</summary>
        public void ThickLine(Vec from, Vec to, in Colour colour)
        {
            Vec across = Math.Abs(to.North - from.North) > Math.Abs(to.East - from.East) ? new Vec(0, 0.5) : new Vec(0.5, 0);
            for (int offset = -2; offset <= 2; offset++)
            {
                Line(from + across * offset, to + across * offset, colour, 1);
            }
        }

        /// <summary>The first row or column on the canvas at or after an edge.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int First(double edge) => (int)Math.Ceiling(Math.Clamp(edge, 0, side));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int Last(double edge) => (int)Math.Floor(Math.Clamp(edge, -1, side - 1));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Brighten(int pixel, in Colour colour, double cover)
        {
            int share = (int)(cover * 256 + 0.5);
            Span<byte> rgb = pixels.Slice(pixel * WorldSpec.ChartChannels, WorldSpec.ChartChannels);
            rgb[0] = Brighter(rgb[0], (colour.Red * share) >> 8);
            rgb[1] = Brighter(rgb[1], (colour.Green * share) >> 8);
            rgb[2] = Brighter(rgb[2], (colour.Blue * share) >> 8);
        }

        // Without a branch, which the processor could not predict.
        static byte Brighter(int old, int fresh) => (byte)(old - ((old - fresh) & ((old - fresh) >> 31)));
    }
}
