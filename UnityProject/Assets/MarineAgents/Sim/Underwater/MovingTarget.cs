using System;
using static MarineAgents.UnderwaterSettings;

namespace MarineAgents
{
    /// <summary>The values of the setting <c>target_motion</c>.</summary>
    public enum TargetMotionKind
    {
        HoldCourse,
        Step,
        Circle,
        Weave,
        Random,
    }

    /// <summary>The point that the AUV follows. Its velocity is held over each step.</summary>
    public sealed class MovingTarget
    {
        const uint Stream = 0;
        const double NearestStart = 0.02; // of start_offset_m

        readonly Settings settings;
        readonly Rng rng = new Rng();
        TargetMotionKind kind;
        double phase;

        public MovingTarget(Settings settings) => this.settings = settings;

        /// <summary>Metres from where the AUV began.</summary>
        public Axes Position { get; private set; }

        /// <summary>Over the ground during the next step, in m/s.</summary>
        public Axes Velocity { get; private set; }

        public void Reset(ulong seed)
        {
            rng.Seed(seed, Stream);
            kind = rng.Chance(settings[HoldCourseShare]) ? TargetMotionKind.HoldCourse : (TargetMotionKind)settings.Whole(TargetMotion);
            double offset = settings[StartOffset] * (rng.Chance(settings[NearStartShare]) ? Math.Pow(NearestStart, rng.Next()) : 1);
            Position = offset * (kind == TargetMotionKind.Step ? new Axes(0, 1, 1) : Axes.Uniform(rng));
            phase = rng.Uniform(0, 2 * Math.PI);
            ChooseVelocity();
        }

        public void Advance(double dt)
        {
            Position += dt * Velocity;
            phase += 2 * Math.PI * dt / settings[TargetPeriod];
            if (kind != TargetMotionKind.Random || rng.Chance(settings[MotionChangeProbability]))
            {
                ChooseVelocity();
            }
        }

        void ChooseVelocity() => Velocity = Remus100.Cruise + settings[TargetSpeed] * kind switch
        {
            TargetMotionKind.Circle => new Axes(0, Math.Cos(phase), Math.Sin(phase)),
            TargetMotionKind.Weave => new Axes(0, Math.Cos(phase), 0),
            TargetMotionKind.Random => Axes.Uniform(rng),
            _ => default,
        };
    }
}
