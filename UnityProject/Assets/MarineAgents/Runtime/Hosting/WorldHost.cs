namespace MarineAgents.Runtime
{
    /// <summary>A world, and the buffers through which sensors, the actuator and the display reach it.</summary>
    public sealed class WorldHost
    {
        readonly double[] statistics;

        public WorldHost(IWorld world)
        {
            World = world;
            Chart = new byte[Spec.ChartBytes];
            Vector = new float[Spec.VectorSize];
            Mask = new byte[Spec.DiscreteActions];
            Action = new float[Spec.ActionSize];
            statistics = new double[Spec.StatisticNames.Count];
        }

        public IWorld World { get; }

        public WorldSpec Spec => World.Spec;

        public byte[] Chart { get; }

        public float[] Vector { get; }

        public byte[] Mask { get; }

        /// <summary>What the next <see cref="Step"/> carries out.</summary>
        public float[] Action { get; }

        public ulong Seed { get; private set; }

        public int Steps { get; private set; }

        public Ending Ending { get; private set; }

        public void Begin(ulong seed)
        {
            Seed = seed;
            Steps = 0;
            Ending = Ending.Running;
            World.Reset(seed);
            World.Observe(Chart, Vector, Mask);
        }

        public void Step()
        {
            Steps++;
            Ending = World.Step(Action);
            World.Observe(Chart, Vector, Mask);
        }

        public double[] ReadStatistics()
        {
            World.ReadStatistics(statistics);
            return statistics;
        }
    }
}
