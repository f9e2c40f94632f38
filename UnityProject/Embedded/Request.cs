using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.Json.Nodes;

namespace MarineAgents.Embedded
{
    /// <summary>The named arguments of a call from Python.</summary>
    internal sealed unsafe class Request(JsonNode json)
    {
        public JsonNode this[string name] => json[name];

        public int Whole(string name) => (int)json[name];

        public double Real(string name) => (double)json[name];

        public string Text(string name) => (string)json[name];

        public T Target<T>() => Exports.Find<T>(Whole("handle"));

        public IEnumerable<string> Texts(string name) => json[name].AsArray().Select(text => (string)text);

        /// <summary>A NumPy array, sent as its address and its length.</summary>
        public Shared<T> Array<T>(string name)
            where T : unmanaged => new((T*)(ulong)json[name][0], (int)json[name][1]);

        /// <summary>A behavior's defaults, changed by the constants among the request's parameters.</summary>
        public Settings Settings(string behavior)
        {
            var settings = new Settings(Worlds.Table(behavior));
            foreach (Sampler sampler in Samplers(settings.Table))
            {
                sampler.Draw(settings, new Rng());
            }

            return settings;
        }

        public Sampler[] Samplers(SettingTable table) =>
            json["parameters"].AsObject()
                .Select(entry => new Sampler(
                    table.Find(entry.Key) ?? throw new ArgumentException($"There is no setting named '{entry.Key}'."),
                    entry.Value))
                .ToArray();
    }

    /// <summary>Memory that Python owns and keeps alive.</summary>
    internal readonly unsafe struct Shared<T>(T* start, int length)
        where T : unmanaged
    {
        public Span<T> All => new(start, length);

        public Span<T> Row(int index, int width) => All.Slice(index * width, width);
    }
}
