using System;
using System.Collections.Generic;
using System.IO;

namespace MarineAgents.TestDoubles
{
    /// <summary>Sails one episode of the Sim on whichever runtime starts it. Unity's is Mono.</summary>
    static class Replay
    {
        /// <summary>Takes the behavior, the seed, a file of float32 actions, and the stem of the files to write.</summary>
        static void Main(string[] arguments)
        {
            IWorld world = Worlds.Create(arguments[0], new Settings(Worlds.Table(arguments[0])));
            world.Reset(Convert.ToUInt64(arguments[1], 10));
            byte[] chart = new byte[world.Spec.ChartBytes], mask = new byte[world.Spec.DiscreteActions];
            float[] vector = new float[world.Spec.VectorSize], action = new float[world.Spec.ActionSize];
            using var actions = new BinaryReader(File.OpenRead(arguments[2]));
            using var bytes = new BinaryWriter(File.Create(arguments[3] + ".bytes"));
            using var numbers = new BinaryWriter(File.Create(arguments[3] + ".numbers"));
            for (Ending ending = Ending.Running; ending == Ending.Running;)
            {
                for (int index = 0; index < action.Length; index++)
                {
                    action[index] = actions.ReadSingle();
                }

                ending = world.Step(action);
                world.Observe(chart, vector, mask);
                bytes.Write(chart);
                bytes.Write(mask);
                var row = new List<double>(Array.ConvertAll(vector, value => (double)value)) { world.Reward, (int)ending };
                world.Record(row);
                row.ForEach(numbers.Write);
            }
        }
    }
}
