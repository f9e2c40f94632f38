using System;
using System.Collections.Generic;

namespace MarineAgents
{
    /// <summary>Generates the built-in layouts. It works in cells and decisions, and reuses one scenario.</summary>
    public sealed class Layouts
    {
        const int Tries = 200;
        const double ReefPassageCells = 4;
        const double ClearOfEndsCells = 8;
        const double CrowdedStartRangeCells = 10;
        const double EarliestMeeting = 12;
        const double EncounterStartRangeCells = 4.5;

        // Crossings come from most of the compass, and differ most from one another.
        static readonly EncounterType[] TypeMix =
        {
            EncounterType.HeadOn, EncounterType.Overtaking, EncounterType.Overtaken,
            EncounterType.CrossingGiveWay, EncounterType.CrossingGiveWay, EncounterType.CrossingStandOn, EncounterType.CrossingStandOn,
        };

        readonly Scenario scenario = new Scenario();
        readonly List<ShipPlan> plans = new List<ShipPlan>();
        Settings settings;
        Rng rng;
        ShipState own;
        double voyageCells;

        public Scenario Generate(Settings worldSettings, Rng traffic)
        {
            settings = worldSettings;
            rng = traffic;
            Vessel vessel = Vessel.Presets[settings.Whole(SurfaceSettings.Vessel)];
            scenario.Vessel = vessel;
            scenario.SafeDistanceM = settings.IsOn(SurfaceSettings.SafeDistanceM) ? Math.Max(0.1, settings[SurfaceSettings.SafeDistanceM]) : vessel.SafeDistanceM;
            scenario.SpeedMps = vessel.SpeedMps;
            scenario.LengthM = vessel.LengthM;
            scenario.Current = Vec.Toward(rng.Uniform(0, 360)) * (settings[SurfaceSettings.CurrentShare] * vessel.SpeedMps);
            scenario.Waypoints.Clear();
            scenario.Ships.Clear();
            scenario.Reefs.Clear();
            switch (settings.Whole(SurfaceSettings.Layout))
            {
                case 0:
                    Crowded();
                    break;
                case 1:
                    Paper();
                    break;
                default:
                    Encounters();
                    break;
            }

            return scenario;
        }

        void Crowded()
        {
            double map = settings[SurfaceSettings.MapCells];
            Vec half = Vec.Toward(rng.Uniform(0, 360)) * (map * settings[SurfaceSettings.VoyageShare] / 2);
            var centre = new Vec(map / 2, map / 2);
            SetPassage("crowded", centre - half, centre + half);
            SetMap(map);
            for (int reef = settings.Whole(SurfaceSettings.ReefCount); reef > 0; reef--)
            {
                TryAddReef(map);
            }

            int ships = settings.Whole(SurfaceSettings.ObshipCount);
            int colliding = (int)Math.Ceiling(ships * settings[SurfaceSettings.CollisionShare] - 1e-9);
            for (int index = 0; index < ships; index++)
            {
                ShipState ship;
                int tries = 0;
                do
                {
                    // Each is somewhere on the map during the voyage, so that the water stays crowded.
                    double time = rng.Uniform(index < colliding ? EarliestMeeting : 0, voyageCells - 3);
                    Vec place = index < colliding ? own.After(time).Position : new Vec(rng.Uniform(0, map), rng.Uniform(0, map));
                    ship = ShipState.Steering(place, rng.Uniform(0, 360), AnySpeed()).After(-time);
                }
                while (!LeavesTimeToAct(ship) || (++tries < Tries && Grounds(ship)));
                AddShip(ship, rng.Uniform(1, 2));
            }
        }

        // The paper's Fig. 15, from its text: a ship head-on, then one crossing from starboard, then a reef ahead.
        void Paper()
        {
            SetPassage("paper", new Vec(5, 50), new Vec(95, 50));
            SetMap(100);
            AddShip(ShipState.Steering(new Vec(45, 50), 180, 0.8), 1.5);
            AddShip(ShipState.Steering(new Vec(52, 87.6), 270, 0.8), 1.5);
            AddReef(new Vec(74, 50), 3);
            AddReef(new Vec(30, 30), 2.5);
            AddReef(new Vec(68, 68), 2);
        }

        void Encounters()
        {
            double length = settings[SurfaceSettings.MapCells] * settings[SurfaceSettings.VoyageShare] * rng.Uniform(0.6, 1);
            SetPassage("encounters", default, Vec.Toward(rng.Uniform(0, 360)) * length);
            scenario.FitAreaToRoute();

            // The hardest situations have ships that all meet at one point, or that match own speed.
            double commonTime = rng.Chance(0.4) ? AnyMeetingTime() : 0;
            var rules = new Rules(Scenario.CellsPerSafeDistance, profile: 0, restrictedVisibility: false);
            for (int left = 1 + rng.Below(settings.Whole(SurfaceSettings.EncounterShips)); left > 0; left--)
            {
                int chosen = settings.Whole(SurfaceSettings.EncounterType);
                EncounterType type = chosen == 0 ? TypeMix[rng.Below(TypeMix.Length)] : (EncounterType)(chosen - 1);
                ShipState ship;
                int tries = 0;
                do
                {
                    // A slow overtaking needs time to develop, so after many tries the meeting moves later and later.
                    double time = ++tries <= Tries && commonTime > 0 ? commonTime : AnyMeetingTime() * Math.Max(1, 0.1 * tries / Tries);
                    Vec offset = own.Velocity.Starboard * (rng.Chance(0.6) ? 0 : rng.Uniform(-2.5, 2.5));
                    double speed = own.Velocity.Length * (rng.Chance(0.4) ? 1 : AnySpeed());
                    ship = ShipState.Steering(own.After(time).Position + offset, rng.Uniform(0, 360), speed).After(-time);
                }
                while (!Fits(ship, type, rules));
                AddShip(ship, rng.Uniform(0.3, 1));
            }
        }

        bool Fits(in ShipState ship, EncounterType type, in Rules rules) =>
            (ship.Position - own.Position).Length >= EncounterStartRangeCells
            && new Approach(own, ship).Risks(rules.SafeDistanceM)
            && rules.Classify(own, ship) == type;

        double AnyMeetingTime() => Math.Max(EarliestMeeting + 3, voyageCells * rng.Uniform(0.3, 0.9));

        double AnySpeed() => rng.Uniform(settings[SurfaceSettings.SlowestObship], settings[SurfaceSettings.FastestObship]);

        bool LeavesTimeToAct(in ShipState ship)
        {
            var approach = new Approach(own, ship);
            return approach.RangeM >= CrowdedStartRangeCells
                && !(approach.Risks(Scenario.CellsPerSafeDistance) && approach.TimeS < EarliestMeeting - 1e-6);
        }

        bool Grounds(in ShipState ship)
        {
            foreach (Reef reef in scenario.Reefs)
            {
                if (reef.Clearance(ship.Position * scenario.CellM, ship.After(1.3 * voyageCells).Position * scenario.CellM) < scenario.CellM)
                {
                    return true;
                }
            }

            return false;
        }

        // Reefs keep a passage between them, so that the map can always be crossed.
        void TryAddReef(double map)
        {
            double cell = scenario.CellM;
            for (int tries = 0; tries < Tries; tries++)
            {
                double radius = rng.Uniform(1, 3);
                var centre = new Vec(rng.Uniform(radius, map - radius), rng.Uniform(radius, map - radius));
                var reef = new Reef(centre * cell, radius * cell);
                bool clear = Math.Min(reef.Clearance(scenario.Start), reef.Clearance(scenario.Goal)) >= ClearOfEndsCells * cell;
                for (int other = 0; clear && other < scenario.Reefs.Count; other++)
                {
                    clear = scenario.Reefs[other].Clearance(reef.From) >= reef.RadiusM + ReefPassageCells * cell;
                }

                if (clear)
                {
                    scenario.Reefs.Add(reef);
                    return;
                }
            }
        }

        void SetPassage(string name, Vec start, Vec goal)
        {
            voyageCells = (goal - start).Length;
            Vec ahead = (goal - start) / voyageCells;
            Vec current = scenario.Current / scenario.SpeedMps;
            double across = ahead.Cross(current);
            own = new ShipState(start, ahead * (Math.Sqrt(1 - across * across) + ahead.Dot(current)));
            scenario.Name = name;
            scenario.Start = start * scenario.CellM;
            scenario.CourseDeg = Angles.Compass(own.CourseDeg);
            scenario.Waypoints.Add(goal * scenario.CellM);
        }

        void SetMap(double cells)
        {
            scenario.AreaLow = default;
            scenario.AreaHigh = new Vec(cells, cells) * scenario.CellM;
        }

        void AddReef(Vec centre, double radius) => scenario.Reefs.Add(new Reef(centre * scenario.CellM, radius * scenario.CellM));

        void AddShip(in ShipState ship, double lengthCells)
        {
            if (plans.Count == scenario.Ships.Count)
            {
                plans.Add(new ShipPlan());
            }

            ShipPlan plan = plans[scenario.Ships.Count];
            plan.LengthM = lengthCells * scenario.CellM;
            plan.HoldCourse(ship.Position * scenario.CellM, ship.Velocity * scenario.SpeedMps);
            scenario.Ships.Add(plan);
        }
    }
}
