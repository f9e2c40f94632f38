using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.Json.Nodes;

namespace MarineAgents.Embedded
{
    /// <summary>The calls that only the surface world answers.</summary>
    internal static class SurfaceRequests
    {
        public static byte[] Answer(Request request)
        {
            switch (request.Text("method"))
            {
                case "layout":
                    return Requests.Json(Layout(World(request)));
                case "situation":
                    return Requests.Json(Situation(World(request).Navigator));
                case "judge":
                    return Requests.Json(TrackJudge.Judge(request));
                case "create_bridge":
                    var bridge = new Bridge(request);
                    return Requests.Json(new JsonObject
                    {
                        ["handle"] = Exports.Hold(bridge),
                        ["spec"] = Requests.Spec(bridge.Spec),
                        ["decision_s"] = bridge.DecisionS,
                    });
                case "bridge_detect":
                    request.Target<Bridge>().Detect(request);
                    return [];
                case "bridge_observe":
                    request.Target<Bridge>().Observe(request);
                    return [];
                case "bridge_order":
                    return Requests.Json(request.Target<Bridge>().Order((float)request.Real("action")));
                default:
                    throw new NotSupportedException($"No such method: {request.Text("method")}");
            }
        }

        static SurfaceWorld World(Request request) =>
            request.Target<Batch>()[request.Whole("index")].World as SurfaceWorld
            ?? throw new ArgumentException("These are not Usv worlds.");

        static JsonObject Layout(SurfaceWorld world)
        {
            Scenario layout = world.Layout;
            return new JsonObject
            {
                ["outcome"] = (int)world.Outcome,
                ["vessel"] = layout.Vessel.Name,
                ["safe_distance_m"] = layout.SafeDistanceM,
                ["decision_s"] = layout.DecisionS,
                ["arrival_radius_m"] = layout.ArrivalRadiusM,
                ["ship_names"] = new JsonArray([.. layout.Ships.Select(ship => (JsonNode)ship.Name).Prepend("")]),
                ["lengths_m"] = Packed(layout.Ships.Select(ship => ship.LengthM).Prepend(layout.LengthM)),
                ["route"] = Packed(layout.Waypoints.Prepend(layout.Start).SelectMany(Pair)),
                ["area"] = Packed([.. Pair(layout.AreaLow), .. Pair(layout.AreaHigh)]),
                ["current_mps"] = Packed(Pair(layout.Current)),
                ["reefs"] = Discs(layout.Reefs),
                ["shore"] = Edges(layout.Reefs),
            };
        }

        static JsonObject Situation(Navigator navigator)
        {
            ShipState own = navigator.Own;
            ShipState[] tracks = navigator.Tracker.Ships.ToArray();
            return new JsonObject
            {
                ["time_s"] = navigator.TimeS,
                ["north_m"] = own.Position.North,
                ["east_m"] = own.Position.East,
                ["course_deg"] = Angles.Compass(own.CourseDeg),
                ["speed_mps"] = own.Velocity.Length,
                ["heading_deg"] = navigator.Motion.HeadingDeg,
                ["turn_rate_deg_per_s"] = navigator.Motion.TurnRateDegPerS,
                ["rudder_deg"] = navigator.Motion.RudderDeg,
                ["length_m"] = navigator.LengthM,
                ["safe_distance_m"] = navigator.SafeDistanceM,
                ["decision_s"] = navigator.DecisionS,
                ["waypoint_north_m"] = navigator.Passage.Waypoint.North,
                ["waypoint_east_m"] = navigator.Passage.Waypoint.East,
                ["tracks"] = Packed(Enumerable.Range(0, tracks.Length).Where(ship => tracks[ship].Present).SelectMany(
                    ship => (double[])[ship + 1, .. Pair(tracks[ship].Position), .. Pair(tracks[ship].Velocity), navigator.Tracker.LengthM(ship)])),
                ["reefs"] = Discs(navigator.Hazards),
                ["shore"] = Edges(navigator.Hazards),
            };
        }

        static double[] Pair(Vec point) => [point.North, point.East];

        static string Discs(IEnumerable<Reef> reefs) =>
            Packed(reefs.Where(reef => !reef.IsShore).SelectMany(reef => Pair(reef.From).Append(reef.RadiusM)));

        static string Edges(IEnumerable<Reef> reefs) =>
            Packed(reefs.Where(reef => reef.IsShore).SelectMany(reef => Pair(reef.From).Concat(Pair(reef.To))));

        // Far quicker on both sides than a JSON array, when a shore has many edges.
        static string Packed(IEnumerable<double> values) => Convert.ToHexString(Requests.Doubles([.. values]));
    }
}
