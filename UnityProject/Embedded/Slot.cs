using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;

namespace MarineAgents.Embedded
{
    /// <summary>
    /// One world of a batch. It keeps the episode's seed and actions, so that a saved state is restored by sailing
    /// the episode again and no world needs code to save itself.
    /// </summary>
    internal sealed class Slot(IWorld world, bool record)
    {
        const int UsualActions = 1024;

        readonly List<float> actions = new(UsualActions);
        ulong seed;

        public IWorld World => world;

        /// <summary>For an episode's settings and scenario.</summary>
        public Rng Draws { get; } = new();

        public List<double> Recording { get; } = [];

        public int RecordedRows { get; private set; }

        /// <summary>How many training episodes have begun here.</summary>
        public long Episodes { get; set; }

        public bool Idle { get; set; }

        public void Begin(ulong episodeSeed, Scenario scenario)
        {
            Idle = true;
            if (world is SurfaceWorld surface)
            {
                surface.Scenario = scenario;
            }
            else if (scenario != null)
            {
                throw new ArgumentException("Only the Usv sails scenarios.");
            }

            seed = episodeSeed;
            actions.Clear();
            Recording.Clear();
            RecordedRows = 0;
            world.Reset(seed);
            Idle = false;
            Record();
        }

        public Ending Step(ReadOnlySpan<float> action)
        {
            Ending ending = world.Step(action);
            actions.AddRange(action);
            Idle = ending != Ending.Running;
            Record();
            return ending;
        }

        public void Save(BinaryWriter writer)
        {
            writer.Write(Episodes);
            writer.Write(seed);
            foreach (Setting setting in world.Settings.Table.Rows)
            {
                writer.Write(world.Settings[setting]);
            }

            writer.Write(actions.Count);
            writer.Write(MemoryMarshal.AsBytes(CollectionsMarshal.AsSpan(actions)));
        }

        /// <param name="reader">What <see cref="Save"/> wrote.</param>
        /// <param name="saved">The settings in the order saved, with null for any that no longer exists.</param>
        /// <param name="scenarioOf">The scenario that a seed picks.</param>
        public void Load(BinaryReader reader, Setting[] saved, Func<ulong, Scenario> scenarioOf)
        {
            Episodes = reader.ReadInt64();
            ulong savedSeed = reader.ReadUInt64();
            foreach (Setting setting in saved)
            {
                double value = reader.ReadDouble();
                if (setting != null && setting.Role != SettingRole.Fixed)
                {
                    world.Settings[setting] = value;
                }
            }

            Begin(savedSeed, scenarioOf(savedSeed));
            Span<float> action = stackalloc float[world.Spec.ActionSize];
            for (int left = reader.ReadInt32(); left > 0; left -= action.Length)
            {
                reader.BaseStream.ReadExactly(MemoryMarshal.AsBytes(action));

                // After an edit to the Sim, the same actions may end the episode sooner.
                if (!Idle)
                {
                    Step(action);
                }
            }
        }

        void Record()
        {
            if (record)
            {
                world.Record(Recording);
                RecordedRows++;
            }
        }
    }
}
