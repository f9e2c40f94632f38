using System;
using System.IO;
using System.Linq;
using System.Threading.Tasks;

namespace MarineAgents.Embedded
{
    /// <summary>Many worlds that step together and write straight into NumPy's arrays.</summary>
    internal sealed class Batch
    {
        const int StateVersion = 1;

        // Waking a thread for fewer takes longer than stepping them.
        const int LeastWorldsPerThread = 16;

        // Worlds use the low streams of a seed for themselves.
        const uint ScenarioStream = 1000;
        const uint FirstSamplerStream = 1001;

        readonly Slot[] slots;
        readonly Scenario[] scenarios;
        readonly bool autoReset;
        readonly ParallelOptions threads;
        Sampler[] samplers;
        ulong runSeed;
        Shared<float> actions, vector, finalVector, reward;
        Shared<byte> chart, finalChart, mask, ending;
        Shared<double> statistics;

        public Batch(Request request)
        {
            string behavior = request.Text("behavior");
            slots = Enumerable.Range(0, request.Whole("count"))
                .Select(_ => new Slot(Worlds.Create(behavior, request.Settings(behavior)), (bool)request["record"]))
                .ToArray();
            scenarios = request.Texts("scenarios").Select(ScenarioParser.Parse).ToArray();
            autoReset = (bool)request["auto_reset"];
            threads = new ParallelOptions { MaxDegreeOfParallelism = Math.Max(1, Math.Min(request.Whole("threads"), slots.Length / LeastWorldsPerThread)) };
            SetParameters(request);
        }

        public WorldSpec Spec => slots[0].World.Spec;

        SettingTable Table => slots[0].World.Settings.Table;

        public Slot this[int index] => slots[index];

        public void Bind(Request request)
        {
            actions = request.Array<float>("actions");
            chart = request.Array<byte>("chart");
            vector = request.Array<float>("vector");
            mask = request.Array<byte>("mask");
            reward = request.Array<float>("reward");
            ending = request.Array<byte>("ending");
            finalChart = request.Array<byte>("final_chart");
            finalVector = request.Array<float>("final_vector");
            statistics = request.Array<double>("statistics");
        }

        public void SetParameters(Request request) => samplers = request.Samplers(Table);

        /// <summary>Starts every world on its next training episode, or on the first of a new seed.</summary>
        public void Reset(ulong? seed)
        {
            runSeed = seed ?? runSeed;
            for (int index = 0; index < slots.Length; index++)
            {
                slots[index].Episodes = seed.HasValue ? 0 : slots[index].Episodes;
                BeginTraining(index);
                ShowFresh(index);
            }
        }

        public void Start(int index, ulong seed, string scenario)
        {
            Begin(index, seed, scenario == null ? ScenarioOf(index, seed) : ScenarioParser.Parse(scenario));
            ShowFresh(index);
        }

        /// <summary>Worlds share nothing that they change, so any number of threads gives one result.</summary>
        public void Step()
        {
            if (threads.MaxDegreeOfParallelism > 1)
            {
                Parallel.For(0, slots.Length, threads, Step);
                return;
            }

            for (int index = 0; index < slots.Length; index++)
            {
                Step(index);
            }
        }

        public void Heuristic()
        {
            for (int index = 0; index < slots.Length; index++)
            {
                if (!slots[index].Idle)
                {
                    slots[index].World.Heuristic(actions.Row(index, Spec.ActionSize));
                }
            }
        }

        public byte[] Save()
        {
            using var stream = new MemoryStream();
            using var writer = new BinaryWriter(stream);
            writer.Write(StateVersion);
            writer.Write(slots.Length);
            writer.Write(runSeed);
            writer.Write(string.Join(' ', Table.Rows.Select(setting => setting.Name)));
            foreach (Slot slot in slots)
            {
                slot.Save(writer);
            }

            return stream.ToArray();
        }

        public void Load(byte[] state)
        {
            using var reader = new BinaryReader(new MemoryStream(state));
            try
            {
                if (reader.ReadInt32() != StateVersion || reader.ReadInt32() != slots.Length)
                {
                    throw new ArgumentException($"The saved state is not of {slots.Length} worlds in format {StateVersion}.");
                }

                runSeed = reader.ReadUInt64();
                Setting[] saved = reader.ReadString().Split(' ').Select(Table.Find).ToArray();
                for (int index = 0; index < slots.Length; index++)
                {
                    slots[index].Load(reader, saved, seed => ScenarioOf(index, seed));
                    if (slots[index].Idle && autoReset)
                    {
                        BeginTraining(index);
                    }

                    ShowFresh(index);
                }
            }
            catch (IOException)
            {
                throw new ArgumentException("The saved state of the worlds is cut short or damaged.");
            }
        }

        void Step(int index)
        {
            Slot slot = slots[index];
            WorldSpec spec = Spec;
            if (slot.Idle)
            {
                ClearStep(index);
                return;
            }

            Ending result = slot.Step(actions.Row(index, spec.ActionSize));
            reward.All[index] = (float)slot.World.Reward;
            ending.All[index] = (byte)result;
            Observe(index);
            if (result == Ending.Running)
            {
                return;
            }

            chart.Row(index, spec.ChartBytes).CopyTo(finalChart.Row(index, spec.ChartBytes));
            vector.Row(index, spec.VectorSize).CopyTo(finalVector.Row(index, spec.VectorSize));
            slot.World.ReadStatistics(statistics.Row(index, spec.StatisticNames.Count));
            if (autoReset)
            {
                BeginTraining(index);
                Observe(index);
            }
        }

        void BeginTraining(int index)
        {
            ulong seed = Rng.TrainingSeed(runSeed, index, slots[index].Episodes++);
            Begin(index, seed, ScenarioOf(index, seed));
        }

        void Begin(int index, ulong seed, Scenario scenario)
        {
            Rng rng = slots[index].Draws;
            foreach (Sampler sampler in samplers)
            {
                rng.Seed(seed, FirstSamplerStream + (uint)sampler.Setting.Index);
                sampler.Draw(slots[index].World.Settings, rng);
            }

            slots[index].Begin(seed, scenario);
        }

        Scenario ScenarioOf(int index, ulong seed)
        {
            Rng rng = slots[index].Draws;
            rng.Seed(seed, ScenarioStream);
            return scenarios.Length == 0 ? null : scenarios[rng.Below(scenarios.Length)];
        }

        void ShowFresh(int index)
        {
            ClearStep(index);
            Observe(index);
        }

        void ClearStep(int index)
        {
            reward.All[index] = 0;
            ending.All[index] = (byte)Ending.Running;
        }

        void Observe(int index) => slots[index].World.Observe(
            chart.Row(index, Spec.ChartBytes), vector.Row(index, Spec.VectorSize), mask.Row(index, Spec.DiscreteActions));
    }
}
