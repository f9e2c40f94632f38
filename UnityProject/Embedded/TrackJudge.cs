using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.Json.Nodes;

namespace MarineAgents.Embedded
{
    /// <summary>Runs the Sim's encounter log over anyone's tracks.</summary>
    internal static class TrackJudge
    {
        const int ShipColumns = 4;

        public static JsonArray Judge(Request request)
        {
            Span<double> times = request.Array<double>("time_s").All;
            Shared<double> tracks = request.Array<double>("ships");
            var ships = new ShipState[request.Whole("ship_count")];
            var rules = new Rules(request.Real("safe_distance_m"), request.Whole("profile"), (bool)request["restricted_visibility"]);
            var log = new EncounterLog();
            log.Begin(rules);
            var reefs = new NearbyReefs();
            reefs.Begin(Reefs(request), (EncounterLog.ReefLookout + 1) * rules.SafeDistanceM);
            for (int sample = 0; sample < times.Length; sample++)
            {
                for (int ship = 0; ship < ships.Length; ship++)
                {
                    Span<double> row = tracks.Row(sample * ships.Length + ship, ShipColumns);
                    bool present = double.IsFinite(row[0] + row[1] + row[2] + row[3]);
                    ships[ship] = present ? ShipState.Steering(new Vec(row[0], row[1]), row[2], row[3]) : default;
                }

                if (ships[0].Present)
                {
                    log.Update(times[sample], ships[0], ships.AsSpan(1), reefs.Around(ships[0].Position));
                }
            }

            int ended = log.Closed.Count;
            log.Finish();
            return [.. log.Closed.Select((encounter, index) => Describe(encounter, index >= ended))];
        }

        static List<Reef> Reefs(Request request)
        {
            List<Reef> reefs = [];
            for (Span<double> disc = request.Array<double>("reefs").All; !disc.IsEmpty; disc = disc[3..])
            {
                reefs.Add(new Reef(new Vec(disc[0], disc[1]), disc[2]));
            }

            for (Span<double> edge = request.Array<double>("shore").All; !edge.IsEmpty; edge = edge[4..])
            {
                reefs.Add(new Reef(new Vec(edge[0], edge[1]), new Vec(edge[2], edge[3])));
            }

            return reefs;
        }

        static JsonObject Describe(Encounter encounter, bool openAtEnd) => new()
        {
            ["ship"] = encounter.Ship + 1,
            ["type"] = encounter.Type.Code(),
            ["entry_s"] = encounter.EntryS,
            ["entry_range_m"] = encounter.EntryRangeM,
            ["release_s"] = OrNull(encounter.ReleaseS),
            ["first_action_s"] = OrNull(encounter.FirstActionS),
            ["first_action_range_m"] = OrNull(encounter.FirstActionRangeM),
            ["closest_s"] = encounter.ClosestS,
            ["closest_m"] = encounter.ClosestM,
            ["alpha_deg"] = encounter.ClosestAlphaDeg,
            ["beta_deg"] = encounter.ClosestBetaDeg,
            ["end_s"] = encounter.LatestS,
            ["open_at_end"] = openAtEnd,
            ["failed"] = (int)encounter.Breaches(over: true),
            ["excused"] = (int)encounter.Excused,
        };

        static double? OrNull(double value) => double.IsNaN(value) ? null : value;
    }
}
