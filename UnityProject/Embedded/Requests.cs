using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.Json.Nodes;

namespace MarineAgents.Embedded
{
    /// <summary>Routes each call from Python to what answers it.</summary>
    internal static class Requests
    {
        public static byte[] Answer(Request request)
        {
            switch (request.Text("method"))
            {
                case "settings":
                    return Json(Table(Worlds.Table(request.Text("behavior"))));
                case "create":
                    var batch = new Batch(request);
                    return Json(new JsonObject { ["handle"] = Exports.Hold(batch), ["spec"] = Spec(batch.Spec) });
                case "bind":
                    request.Target<Batch>().Bind(request);
                    return [];
                case "set_parameters":
                    request.Target<Batch>().SetParameters(request);
                    return [];
                case "reset":
                    request.Target<Batch>().Reset((ulong?)request["seed"]);
                    return [];
                case "start":
                    request.Target<Batch>().Start(request.Whole("index"), (ulong)request["seed"], request.Text("scenario"));
                    return [];
                case "heuristic":
                    request.Target<Batch>().Heuristic();
                    return [];
                case "save_state":
                    return request.Target<Batch>().Save();
                case "load_state":
                    request.Target<Batch>().Load(request.Array<byte>("state").All.ToArray());
                    return [];
                case "recording":
                    Slot slot = request.Target<Batch>()[request.Whole("index")];
                    return Doubles([slot.RecordedRows, .. slot.Recording]);
                case "allocated_bytes":
                    return Json(GC.GetAllocatedBytesForCurrentThread());
                default:
                    return SurfaceRequests.Answer(request);
            }
        }

        public static byte[] Json(JsonNode value) => Encoding.UTF8.GetBytes(value.ToJsonString());

        public static byte[] Doubles(double[] values) => MemoryMarshal.AsBytes(values.AsSpan()).ToArray();

        static JsonArray Table(SettingTable table) => new(table.Rows.Select(setting => new JsonObject
        {
            ["name"] = setting.Name,
            ["default"] = setting.Default,
            ["minimum"] = setting.Minimum,
            ["maximum"] = setting.Maximum,
            ["integer"] = setting.Whole,
            ["role"] = setting.Role.ToString().ToLowerInvariant(),
            ["help"] = setting.Help,
        }).ToArray<JsonNode>());

        public static JsonObject Spec(WorldSpec spec) => new()
        {
            ["chart_pixels"] = spec.ChartPixels,
            ["vector_size"] = spec.VectorSize,
            ["discrete_actions"] = spec.DiscreteActions,
            ["continuous_actions"] = spec.ContinuousActions,
            ["statistic_names"] = new JsonArray(spec.StatisticNames.Select(name => (JsonNode)name).ToArray()),
        };
    }
}
