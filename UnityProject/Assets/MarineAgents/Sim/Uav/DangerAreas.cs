using System;

namespace MarineAgents
{
    /// <summary>Draws predicted areas of danger. Lengths are in pixels, and time is the distance that own ship sails.</summary>
    internal sealed class DangerAreas
    {
        // The edge fades over this width, which shows where it lies to a part of a pixel.
        const double EdgeWidth = 1.5;
        const double SearchStep = 2;

        readonly int side;
        readonly Vec origin;
        readonly double[] ranges;
        readonly double farthest;

        public DangerAreas(int side, Vec ownShip)
        {
            this.side = side;
            origin = ownShip;
            ranges = new double[side * side];
            for (int pixel = 0; pixel < ranges.Length; pixel++)
            {
                ranges[pixel] = (new Vec(pixel / side, pixel % side) - origin).Length;
                farthest = Math.Max(farthest, ranges[pixel]);
            }
        }

        /// <param name="canvas">What to draw on.</param>
        /// <param name="ship">Where the Obship is now.</param>
        /// <param name="velocity">Its velocity, as a multiple of own speed.</param>
        /// <param name="safeDistance">The distance to keep.</param>
        /// <param name="colour">The area's colour.</param>
        public void Draw(in Canvas canvas, Vec ship, Vec velocity, double safeDistance, in Colour colour)
        {
            double outer = safeDistance + EdgeWidth / 2;
            double inner = Math.Max(0, safeDistance - EdgeWidth / 2);
            if (!FindTimes(ship - origin, velocity, outer, out double first, out double last))
            {
                return;
            }

            Vec from = ship + velocity * first;
            Vec to = ship + velocity * last;
            double perSquared = 1 / (outer * outer - inner * inner);
            double slope = (to.East - from.East) / (to.North - from.North);
            double west = Math.Min(from.East, to.East) - outer;
            double east = Math.Max(from.East, to.East) + outer;
            double halfWidth = outer * Math.Sqrt(1 + slope * slope);
            Canvas target = canvas;
            Colour shade = colour;
            int bottom = canvas.Last(Math.Max(from.North, to.North) + outer);
            for (int row = canvas.First(Math.Min(from.North, to.North) - outer); row <= bottom; row++)
            {
                // The area lies in a band along the ship's track. A level track has no slope, and its NaN fails both tests.
                double middle = from.East + (row - from.North) * slope;
                int left = target.First(middle - halfWidth > west ? middle - halfWidth : west);
                int right = target.Last(middle + halfWidth < east ? middle + halfWidth : east);
                ReadOnlySpan<double> rowRanges = ranges.AsSpan(row * side, right + 1);
                for (int column = left; column < rowRanges.Length; column++)
                {
                    double cover = (outer * outer - (ship + velocity * rowRanges[column] - new Vec(row, column)).SquaredLength) * perSquared;
                    if (cover > 0)
                    {
                        target.Brighten(row * side + column, shade, cover < 1 ? cover : 1);
                    }
                }
            }
        }

        /// <summary>Brackets the times at which the ship is near the circle of places that own ship can have reached.</summary>
        bool FindTimes(Vec offset, Vec velocity, double reach, out double first, out double last)
        {
            // Half a step from a tried time, the ship and the circle have each moved by at most this much.
            double slack = reach + (1 + velocity.Length) * SearchStep / 2;
            first = last = -1;
            for (double time = 0; time <= farthest + SearchStep; time += SearchStep)
            {
                double squared = (offset + velocity * time).SquaredLength;
                if (squared < (time + slack) * (time + slack) && (time < slack || squared > (time - slack) * (time - slack)))
                {
                    first = last < 0 ? Math.Max(0, time - SearchStep / 2) : first;
                    last = time + SearchStep / 2;
                }
            }

            return last >= 0;
        }
    }
}
