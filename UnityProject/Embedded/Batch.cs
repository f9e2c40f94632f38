using System;
using System.IO;
using System.Linq;

namespace MarineAgents.Embedded
{
    /// <summary>Many worlds that step together and write straight into NumPy's arrays.</summary>
    internal sealed class Batch
    {
        const int StateVersion = 1;

        // Worlds use the low streams of a seed for themselves.
        const uint ScenarioStream = 1000;
        const uint FirstSamplerStream = 1001;

        readonly Slot[] slots;
        readonly Scenario[] scenarios;
        readonly bool autoReset;
        readonly Rng rng = new();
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
            Begin(index, seed, scenario == null ? ScenarioOf(seed) : ScenarioParser.Parse(scenario));
            ShowFresh(index);
        }

        public void Step()
        {
            WorldSpec spec = Spec;
            for (int index = 0; index < slots.Length; index++)
            {
                Slot slot = slots[index];
                if (slot.Idle)
                {
                    ClearStep(index);
                    continue;
                }

                Ending result = slot.Step(actions.Row(index, spec.ActionSize));
                reward.All[index] = (float)slot.World.Reward;
                ending.All[index] = (byte)result;
                Observe(index);
                if (result == Ending.Running)
                {
                    continue;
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
                    slots[index].Load(reader, saved, ScenarioOf);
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

        void BeginTraining(int index)
        {
            ulong seed = Rng.TrainingSeed(runSeed, index, slots[index].Episodes++);
            Begin(index, seed, ScenarioOf(seed));
        }

        void Begin(int index, ulong seed, Scenario scenario)
        {
            foreach (Sampler sampler in samplers)
            {
                rng.Seed(seed, FirstSamplerStream + (uint)sampler.Setting.Index);
                sampler.Draw(slots[index].World.Settings, rng);
            }

            slots[index].Begin(seed, scenario);
        }

        Scenario ScenarioOf(ulong seed)
        {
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
