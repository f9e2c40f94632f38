using System;
using System.Collections.Generic;

namespace MarineAgents
{
    /// <summary>How a step left the episode. Only a truncated episode has a future worth estimating.</summary>
    public enum Ending
    {
        Running,
        Terminated,
        Truncated,
    }

    /// <summary>One vehicle and its task: all that a host needs in order to train or run a policy.</summary>
    public interface IWorld
    {
        WorldSpec Spec { get; }

        /// <summary>A host may change these just before <see cref="Reset"/>, except the fixed ones.</summary>
        Settings Settings { get; }

        /// <summary>The reward for the last step.</summary>
        double Reward { get; }

        /// <summary>Begins the episode that the settings and this seed name.</summary>
        void Reset(ulong seed);

        /// <param name="action">The discrete action's index, or the continuous actions in -1..1.</param>
        Ending Step(ReadOnlySpan<float> action);

        /// <summary>Writes what the policy sees. It changes nothing, so it may be called any number of times.</summary>
        /// <param name="chart">RGB bytes, row by row from the top.</param>
        /// <param name="vector">The vector observation.</param>
        /// <param name="mask">1 for each discrete action that is allowed. At least one always is.</param>
        void Observe(Span<byte> chart, Span<float> vector, Span<byte> mask);

        /// <summary>Writes the action of the world's own classical pilot.</summary>
        void Heuristic(Span<float> action);

        /// <summary>Writes the episode's figures so far, in the order of the spec's names.</summary>
        void ReadStatistics(Span<double> statistics);

        /// <summary>Appends the true state as one row, whose length does not change within an episode.</summary>
        void Record(List<double> rows);
    }
}
