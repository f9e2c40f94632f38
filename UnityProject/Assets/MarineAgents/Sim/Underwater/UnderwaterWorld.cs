using System;
using System.Collections.Generic;
using static MarineAgents.UnderwaterSettings;

namespace MarineAgents
{
    /// <summary>An AUV that follows a moving target.</summary>
    /// <remarks>
    /// <para>Observation, in threes (surge, sway, heave): the measured position error, target less vehicle, in m;
    /// the same for velocity, in m/s; own velocity over the ground less cruise. Then for each of <c>history_steps</c>,
    /// newest first, in m/s: the change of velocity that the ordered thrust beyond cruise trim would make with no drag,
    /// and the change that was measured.</para>
    /// <para>Action: thrust on each axis, as a share of its limit.</para>
    /// <para>Reward: minus, summed over the axes, <c>reward_error |e| + reward_precision ln(1 + |e| / reward_precision_m)
    /// + reward_effort a^2</c>, with e the true error after the step.</para>
    /// <para>An episode is truncated after <c>episode_s</c>, and never terminated.</para>
    /// <para>A recorded row: the time, the vehicle's position, the target's, and the action that led there.</para>
    /// </remarks>
    public sealed class UnderwaterWorld : IWorld
    {
        public const double SecondsPerDecision = 0.1;

        const uint CurrentStream = 1;
        const uint NoiseStream = 2;

        static readonly string[] StatisticNames = { "Tracking/Mean Error", "Tracking/Final Error" };
        static readonly Axes Trim = Remus100.Drag(Remus100.Cruise) / Remus100.MaxThrust;

        readonly Remus100 vehicle = new Remus100();
        readonly MovingTarget target;
        readonly TrackingPid pid;
        readonly Rng rng = new Rng();
        readonly int historySteps;

        // Newest first.
        readonly Axes[] actions = new Axes[MaxHistorySteps + 1];
        readonly Axes[] velocityChanges = new Axes[MaxHistorySteps + 1];

        Axes measuredError;
        double errorSum;
        int steps;

        public UnderwaterWorld(Settings settings)
        {
            Settings = settings;
            target = new MovingTarget(settings);
            pid = new TrackingPid(settings);
            historySteps = settings.Whole(HistorySteps);
            Spec = new WorldSpec(0, Axes.Count * (3 + 2 * historySteps), 0, Axes.Count, StatisticNames);
        }

        public WorldSpec Spec { get; }

        public Settings Settings { get; }

        public double Reward { get; private set; }

        /// <summary>Since the episode began.</summary>
        public double Seconds => steps * SecondsPerDecision;

        /// <summary>The AUV's, in metres from where it began.</summary>
        public Axes Position => vehicle.Position;

        public Axes TargetPosition => target.Position;

        /// <summary>The true error: the target's position less the AUV's.</summary>
        public Axes Error => target.Position - vehicle.Position;

        /// <summary>The last action, in -1..1.</summary>
        public Axes Action => actions[0];

        double AxisMeanError => Error.Abs.Sum / Axes.Count;

        public void Reset(ulong seed)
        {
            target.Reset(seed);
            rng.Seed(seed, CurrentStream);
            Axes direction = Axes.Gaussian(rng);
            vehicle.Reset(rng.Uniform(0, Settings[CurrentSpeed]) / direction.Length * direction, Settings[ThrusterLag]);
            rng.Seed(seed, NoiseStream);
            Array.Fill(actions, Trim);
            Array.Fill(velocityChanges, default);
            pid.Reset();
            steps = 0;
            errorSum = 0;
            Reward = 0;
            Measure();
        }

        public Ending Step(ReadOnlySpan<float> action)
        {
            Push(actions, new Axes(action[0], action[1], action[2]).Clamped);
            Axes before = vehicle.Velocity;
            vehicle.Advance(actions[Settings.Whole(DelaySteps)] * Remus100.MaxThrust, SecondsPerDecision);
            Push(velocityChanges, vehicle.Velocity - before);
            target.Advance(SecondsPerDecision);
            steps++;
            errorSum += AxisMeanError;
            Reward = -(ErrorCost(Error.Surge) + ErrorCost(Error.Sway) + ErrorCost(Error.Heave)
                + Settings[RewardEffort] * (Action * Action).Sum);
            Measure();
            return steps >= Math.Round(Settings[EpisodeSeconds] / SecondsPerDecision) ? Ending.Truncated : Ending.Running;
        }

        public void Observe(Span<byte> chart, Span<float> vector, Span<byte> mask)
        {
            vector = measuredError.WriteTo(vector);
            vector = (target.Velocity - vehicle.Velocity).WriteTo(vector);
            vector = (vehicle.Velocity - Remus100.Cruise).WriteTo(vector);
            for (int age = 0; age < historySteps; age++)
            {
                vector = (SecondsPerDecision * (actions[age] - Trim) * Remus100.MaxThrust / Remus100.Mass).WriteTo(vector);
                vector = velocityChanges[age].WriteTo(vector);
            }
        }

        public void Heuristic(Span<float> action) => pid.Action.WriteTo(action);

        public void ReadStatistics(Span<double> statistics)
        {
            statistics[0] = errorSum / Math.Max(steps, 1);
            statistics[1] = AxisMeanError;
        }

        public void Record(List<double> rows)
        {
            rows.Add(Seconds);
            Append(rows, Position);
            Append(rows, TargetPosition);
            Append(rows, Action);
        }

        static void Append(List<double> rows, Axes values)
        {
            rows.Add(values.Surge);
            rows.Add(values.Sway);
            rows.Add(values.Heave);
        }

        static void Push(Axes[] past, Axes newest)
        {
            Array.Copy(past, 0, past, 1, past.Length - 1);
            past[0] = newest;
        }

        double ErrorCost(double error) =>
            Settings[RewardError] * Math.Abs(error)
            + Settings[RewardPrecision] * Math.Log(1 + Math.Abs(error) / Settings[RewardPrecisionScale]);

        void Measure()
        {
            double noise = Settings[PositionNoise];
            measuredError = noise > 0 ? Error + noise * Axes.Gaussian(rng) : Error;
            pid.Measure(measuredError, vehicle.Velocity, target.Velocity, SecondsPerDecision);
        }
    }
}
