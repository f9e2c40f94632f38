using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;

namespace MarineAgents
{
    /// <summary>Reads the one scenario format, which docs/scenarios.md describes. Bad text throws a FormatException.</summary>
    public sealed class ScenarioParser
    {
        public const string Header = "marine-scenario 1";

        const int MaxWaypoints = 1000;
        const int MaxShips = 1000;
        const int MaxFixes = 1000000;
        const int MaxReefs = 200000;
        const double MaxRouteCells = 20000;
        const double MaxCoordinate = 1e9;
        const double MaxLengthM = 10000;
        const double MaxCurrentShare = 0.9;

        static readonly char[] Blanks = { ' ', '\t' };
        static readonly string[] Required = { "safe_distance", "own", "waypoint" };

        readonly Scenario scenario = new Scenario();
        readonly HashSet<string> seen = new HashSet<string>();
        string[] words;
        int lineNumber;
        int fixes;

        ScenarioParser()
        {
        }

        public static Scenario Parse(string text)
        {
            var parser = new ScenarioParser();
            using var reader = new StringReader(text.TrimStart('\uFEFF'));
            for (string line = reader.ReadLine(); line != null; line = reader.ReadLine())
            {
                parser.lineNumber++;
                parser.words = line.Split(Blanks, StringSplitOptions.RemoveEmptyEntries);
                if (parser.words.Length > 0 && parser.words[0][0] != '#')
                {
                    parser.ReadRecord();
                }
            }

            parser.CheckWhole();
            parser.scenario.FitAreaToRoute();
            return parser.scenario;
        }

        void ReadRecord()
        {
            string kind = words[0].ToLowerInvariant();
            if (seen.Count == 0)
            {
                Require(Rest(0).Equals(Header, StringComparison.OrdinalIgnoreCase), $"this release reads files that begin '{Header}'");
                seen.Add(kind);
                return;
            }

            bool repeats = kind is "waypoint" or "ship" or "fix" or "reef" or "shore";
            Require(seen.Add(kind) || repeats, "it may stand only once");
            switch (kind)
            {
                case "name":
                    scenario.Name = Rest(1);
                    break;
                case "safe_distance":
                    Expect(1);
                    scenario.SafeDistanceM = Number(1, 0.1, 1e5);
                    break;
                case "vessel":
                    scenario.Vessel = Vessel.Presets.FirstOrDefault(vessel => Rest(1).Equals(vessel.Name, StringComparison.OrdinalIgnoreCase));
                    Require(scenario.Vessel != null, "it must be imazu, otter or viknes");
                    break;
                case "own":
                    Expect(5);
                    scenario.Start = Point(1);
                    scenario.CourseDeg = Angles.Compass(Number(3, -720, 720));
                    scenario.SpeedMps = Number(4, 0.05, 100);
                    scenario.LengthM = Number(5, 1e-3, MaxLengthM);
                    break;
                case "waypoint":
                    Expect(2);
                    Require(scenario.Waypoints.Count < MaxWaypoints, $"the limit is {MaxWaypoints}");
                    scenario.Waypoints.Add(Point(1));
                    break;
                case "current":
                    Expect(2);
                    scenario.Current = Point(1);
                    break;
                case "ship":
                    ReadShip();
                    break;
                case "fix":
                    ReadFix();
                    break;
                case "reef":
                    Expect(3);
                    AddReef(new Reef(Point(1), Number(3, 1e-6, MaxCoordinate)));
                    break;
                case "shore":
                    Require(words.Length >= 7 && words.Length % 2 == 1, "it takes three or more pairs of numbers");
                    for (int word = 1; word < words.Length; word += 2)
                    {
                        AddReef(new Reef(Point(word), Point(word + 2 < words.Length ? word + 2 : 1)));
                    }

                    break;
                default:
                    Require(false, "there is no such record");
                    break;
            }
        }

        void ReadShip()
        {
            string fate = words.Length > 2 ? words[2].ToLowerInvariant() : "";
            Require(fate is "continues" or "leaves", "it takes a length, then 'continues' or 'leaves', then a name");
            Require(scenario.Ships.Count < MaxShips, $"the limit is {MaxShips}");
            scenario.Ships.Add(new ShipPlan { LengthM = Number(1, 1e-3, MaxLengthM), Leaves = fate == "leaves", Name = Rest(3) });
        }

        void ReadFix()
        {
            Expect(3);
            Require(scenario.Ships.Count > 0, "it must follow a ship");
            Require(++fixes <= MaxFixes, "the limit is a million");
            List<(double TimeS, Vec Position)> track = scenario.Ships[scenario.Ships.Count - 1].Fixes;
            double time = Number(1, -MaxCoordinate, MaxCoordinate);
            Require(track.Count == 0 || time > track[track.Count - 1].TimeS + 1e-9, "times must rise");
            track.Add((time, Point(2)));
        }

        void AddReef(Reef reef)
        {
            Require(scenario.Reefs.Count < MaxReefs, "the limit is 200,000 reefs and shore edges");
            scenario.Reefs.Add(reef);
        }

        void CheckWhole()
        {
            string missing = Array.Find(Required, kind => !seen.Contains(kind));
            int unfixed = scenario.Ships.FindIndex(ship => ship.Fixes.Count < 2);
            string fault =
                missing != null ? $"it has no '{missing}' line"
                : unfixed >= 0 ? $"ship {unfixed + 1} needs two or more fixes"
                : scenario.RouteLengthM == 0 ? "its goal is at its start"
                : scenario.RouteLengthM > MaxRouteCells * scenario.CellM ? "its route passes 20,000 cells; raise safe_distance"
                : scenario.Current.Length > MaxCurrentShare * scenario.SpeedMps ? "its current passes 0.9 of own ship's speed"
                : null;
            if (fault != null)
            {
                throw new FormatException($"Scenario '{scenario.Name}': {fault}.");
            }
        }

        string Rest(int from) => string.Join(" ", words.Skip(from));

        Vec Point(int word) => new Vec(Number(word, -MaxCoordinate, MaxCoordinate), Number(word + 1, -MaxCoordinate, MaxCoordinate));

        double Number(int word, double low, double high)
        {
            // Unity takes the machine's culture, in which "2.5" may mean 25.
            if (double.TryParse(words[word], NumberStyles.Float, CultureInfo.InvariantCulture, out double value)
                && value >= low && value <= high)
            {
                return value;
            }

            throw Fault(FormattableString.Invariant($"'{words[word]}' must be a number from {low} to {high}"));
        }

        void Expect(int numbers)
        {
            if (words.Length != numbers + 1)
            {
                throw Fault($"it takes {numbers} numbers");
            }
        }

        void Require(bool holds, string fault)
        {
            if (!holds)
            {
                throw Fault(fault);
            }
        }

        FormatException Fault(string fault) => new FormatException($"Scenario line {lineNumber}, '{words[0]}': {fault}.");
    }
}
