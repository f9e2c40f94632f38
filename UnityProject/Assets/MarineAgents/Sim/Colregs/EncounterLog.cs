using System;
using System.Collections.Generic;

namespace MarineAgents
{
    /// <summary>Opens, follows and closes own ship's encounters, from true tracks or from the tracker's estimates.</summary>
    public sealed class EncounterLog
    {
        /// <summary>How many safe distances ahead a reef is a reason to turn.</summary>
        public const double ReefLookout = 6;

        const double ReefBerth = 0.5;
        const double ViewDistances = 10;
        const double ConfirmingDecisions = 2;

        readonly List<int> openShips = new List<int>(16);
        readonly List<Encounter> closed = new List<Encounter>(64);
        Watch[] watches = Array.Empty<Watch>();
        bool mayHaveMissed;
        bool started;
        double lastS;
        ShipState lastOwn;
        int closedBroken;

        public Rules Rules { get; private set; }

        /// <summary>The ships with an open encounter.</summary>
        public List<int> OpenShips => openShips;

        /// <summary>In the order that they ended.</summary>
        public IReadOnlyList<Encounter> Closed => closed;

        /// <summary>How many have ended with every clause kept or excused.</summary>
        public int Kept => closed.Count - closedBroken;

        /// <summary>How many have broken a clause, ended or not.</summary>
        public int Broken { get; private set; }

        /// <summary>How many ships in view are at risk and ours to avoid.</summary>
        public int Pressing { get; private set; }

        /// <param name="rules">The safe distance and the sectors.</param>
        /// <param name="partialView">Whether a ship that appears may have been there, unseen, from the start.</param>
        public void Begin(Rules rules, bool partialView = false)
        {
            mayHaveMissed = partialView;
            Rules = rules;
            Array.Clear(watches, 0, watches.Length);
            openShips.Clear();
            closed.Clear();
            started = false;
            closedBroken = Broken = Pressing = 0;
        }

        public bool IsOpen(int ship) => ship < watches.Length && watches[ship].Open;

        public ref readonly Encounter With(int ship) => ref watches[ship].Encounter;

        /// <summary>Whether we must stand on for a ship and leave the avoiding to it, for now.</summary>
        public bool MustHoldFor(int ship) => IsOpen(ship) && watches[ship].Encounter.MustHold;

        public void Update(double timeS, in ShipState own, ReadOnlySpan<ShipState> ships, List<Reef> reefs)
        {
            if (watches.Length < ships.Length)
            {
                Array.Resize(ref watches, Math.Max(ships.Length, 2 * watches.Length));
            }

            openShips.Clear();
            for (int ship = 0; ship < ships.Length; ship++)
            {
                ref Watch watch = ref watches[ship];
                if (watch.Open && ships[ship].Present)
                {
                    watch.Encounter.Advance(timeS, own, ships[ship]);
                }
                else if (ships[ship].Present && Opens(ref watch, timeS, own, ships[ship]))
                {
                    watch.Encounter = new Encounter(ship, timeS, own, ships[ship], Rules);
                    watch.Open = true;
                }
                else if (ships[ship].Present && Grazed(watch.Last, own, ships[ship]))
                {
                    watch.Encounter = new Encounter(ship, lastS, lastOwn, watch.Last, Rules);
                    watch.Encounter.Advance(timeS, own, ships[ship]);
                    watch.Open = true;
                }

                if (watch.Open && (!ships[ship].Present || watch.Encounter.PastAndClear))
                {
                    Close(ref watch);
                }

                watch.Risky &= ships[ship].Present;
                watch.Last = ships[ship];
                if (watch.Open)
                {
                    openShips.Add(ship);
                }
            }

            started = true;
            lastS = timeS;
            lastOwn = own;
            Review(own, reefs);
        }

        /// <summary>Ends the voyage, judging the open encounters as they stand.</summary>
        public void Finish()
        {
            foreach (int ship in openShips)
            {
                Close(ref watches[ship]);
            }

            openShips.Clear();
            Broken = closedBroken;
        }

        bool Opens(ref Watch watch, double timeS, in ShipState own, in ShipState target)
        {
            double safe = Rules.SafeDistanceM;
            double squaredRange = (target.Position - own.Position).SquaredLength;
            bool firstSight = !started || (mayHaveMissed && !watch.Last.Present);
            bool risky = (firstSight || squaredRange <= ViewDistances * ViewDistances * safe * safe) && new Approach(own, target).Risks(safe);
            watch.RiskSinceS = risky && watch.Risky ? watch.RiskSinceS : timeS;
            watch.Risky = risky;

            // A turn sweeps the bow across other ships, so a later risk must last. Inside the safe distance none can wait.
            return squaredRange < safe * safe || (risky && (firstSight || Lasted(timeS - watch.RiskSinceS, own, target)));
        }

        // A decision is the time to sail a cell. A ship that lies stopped counts by the other's speed.
        bool Lasted(double seconds, in ShipState own, in ShipState target) =>
            seconds * Math.Max(own.Velocity.Length, target.Velocity.Length / 2)
            >= (ConfirmingDecisions - 0.01) * Rules.SafeDistanceM / Scenario.CellsPerSafeDistance;

        /// <summary>Whether a ship came inside the safe distance between two samples.</summary>
        bool Grazed(in ShipState last, in ShipState own, in ShipState target) =>
            last.Present
            && Sweep.SquaredMiss(last.Position - lastOwn.Position, target.Position - own.Position) < Rules.SafeDistanceM * Rules.SafeDistanceM;

        void Close(ref Watch watch)
        {
            closed.Add(watch.Encounter);
            closedBroken += watch.Encounter.Breaches(over: true) == Clause.None ? 0 : 1;
            watch.Open = watch.Risky = false;
        }

        void Review(in ShipState own, List<Reef> reefs)
        {
            int demanding = 0;
            int demandingEitherWay = 0;
            Broken = closedBroken;
            Pressing = 0;
            foreach (int ship in openShips)
            {
                ref readonly Encounter encounter = ref With(ship);
                Broken += encounter.Lost ? 1 : 0;
                if (encounter.AtRisk && encounter.MustAct)
                {
                    demanding++;
                    demandingEitherWay += encounter.Duties.Has(Duty.TurnToStarboard) ? 0 : 1;
                    Pressing += encounter.RangeM <= ViewDistances * Rules.SafeDistanceM ? 1 : 0;
                }
            }

            bool reefAhead = openShips.Count > 0 && ReefAhead(own, reefs);
            foreach (int ship in openShips)
            {
                ref Encounter encounter = ref watches[ship].Encounter;
                bool owed = reefAhead || demanding > (encounter.AtRisk && encounter.MustAct ? 1 : 0);

                // A ship that itself asks for a turn to starboard is no excuse for one to port.
                bool owedToPort = reefAhead || demandingEitherWay > 0;
                encounter.Excuse((owed ? Clause.HoldCourse : Clause.None) | (owedToPort ? Clause.FirstTurn : Clause.None));
            }
        }

        bool ReefAhead(in ShipState own, List<Reef> reefs)
        {
            Vec lookout = own.Position + Vec.Toward(own.CourseDeg) * (ReefLookout * Rules.SafeDistanceM);
            foreach (Reef reef in reefs)
            {
                if (reef.Clearance(own.Position, lookout) < ReefBerth * Rules.SafeDistanceM)
                {
                    return true;
                }
            }

            return false;
        }

        struct Watch
        {
            public Encounter Encounter;
            public ShipState Last;
            public bool Open;
            public bool Risky;
            public double RiskSinceS;
        }
    }
}
