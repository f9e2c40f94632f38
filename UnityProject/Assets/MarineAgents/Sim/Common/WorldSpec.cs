using System;
using System.Collections.Generic;

namespace MarineAgents
{
    /// <summary>The sizes of a world's observations and actions.</summary>
    public sealed class WorldSpec
    {
        public const int ChartChannels = 3;

        public WorldSpec(
            int chartPixels, int vectorSize, int discreteActions, int continuousActions, IReadOnlyList<string> statisticNames)
        {
            ChartPixels = chartPixels;
            VectorSize = vectorSize;
            DiscreteActions = discreteActions;
            ContinuousActions = continuousActions;
            StatisticNames = statisticNames;
        }

        /// <summary>The side of the square chart, or 0 when there is none.</summary>
        public int ChartPixels { get; }

        public int VectorSize { get; }

        /// <summary>The size of the one discrete branch, or 0 when actions are continuous.</summary>
        public int DiscreteActions { get; }

        public int ContinuousActions { get; }

        public IReadOnlyList<string> StatisticNames { get; }

        public int ChartBytes => ChartPixels * ChartPixels * ChartChannels;

        /// <summary>How many numbers make one action.</summary>
        public int ActionSize => Math.Max(ContinuousActions, 1);
    }
}
