using System.Linq;
using System.Text.Json.Nodes;

namespace MarineAgents.Embedded
{
    /// <summary>What ML-Agents' samplers do in Unity: a Gaussian, or uniform over intervals that may be points.</summary>
    internal sealed class Sampler(Setting setting, JsonNode json)
    {
        readonly double mean = (double?)json["mean"] ?? 0;
        readonly double deviation = (double?)json["deviation"] ?? 0;
        readonly (double Low, double High)[] intervals =
            json["intervals"]?.AsArray().Select(pair => ((double)pair[0], (double)pair[1])).ToArray();

        public Setting Setting => setting;

        public void Draw(Settings settings, Rng rng) =>
            settings[setting] = intervals == null ? mean + deviation * rng.Gaussian() : FromIntervals(rng);

        double FromIntervals(Rng rng)
        {
            double width = 0;
            foreach ((double low, double high) in intervals)
            {
                width += high - low;
            }

            double along = rng.Next() * width;
            foreach ((double low, double high) in intervals)
            {
                if (along <= high - low)
                {
                    return low + along;
                }

                along -= high - low;
            }

            return intervals[^1].High;
        }
    }
}
