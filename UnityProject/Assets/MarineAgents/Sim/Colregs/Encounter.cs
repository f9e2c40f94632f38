using System;

namespace MarineAgents
{
    /// <summary>
    /// One encounter, judged sample by sample against the clauses in docs/colregs.md. It is a value so that the shield
    /// can copy it and sail the copy into the future.
    /// </summary>
    public struct Encounter
    {
        const double FirstTurnDeg = 5;
        const double HoldDeg = 10;
        const double OnCourseDeg = 2;
        const double ReleaseDistances = 4;

        // 360 s for a safe distance of 500 m at 10 knots, as the safe distances that own ship sails in that time.
        const double ReleaseRunDistances = 360 * (10 * 1852.0 / 3600) / 500;

        readonly double safeM;
        readonly double entryCourseDeg;
        readonly double releaseWithinS;
        Vec lastOwn;
        Vec lastOffset;
        double lastS;
        double lastCourseDeg;
        double closestSquared;
        Clause excusable;
        bool actedInTime;
        bool closing;
        bool released;

        // Conduct is judged up to the closest approach, so a deed counts only once the ships have come nearer after it.
        Clause done;
        Clause doneOwing;
        Clause counted;
        Clause excused;

        public Encounter(int ship, double timeS, in ShipState own, in ShipState target, in Rules rules)
            : this()
        {
            Ship = ship;
            Type = rules.Classify(own, target);
            Duties = rules.Duties(Type, own, target);
            safeM = rules.SafeDistanceM;
            entryCourseDeg = lastCourseDeg = own.CourseDeg;
            releaseWithinS = ReleaseRunDistances * safeM / own.Velocity.Length;
            EntryS = ClosestS = lastS = timeS;
            ReleaseS = FirstActionS = FirstActionRangeM = double.NaN;
            lastOwn = own.Position;
            lastOffset = ClosestOffset = target.Position - own.Position;
            closestSquared = lastOffset.SquaredLength;
            EntryRangeM = lastOffset.Length;
            ClosestOwnCourseDeg = own.CourseDeg;
            ClosestTargetCourseDeg = target.CourseDeg;
            Assess(timeS, own, target);
        }

        /// <summary>The target's index.</summary>
        public int Ship { get; }

        public EncounterType Type { get; }

        public Duty Duties { get; }

        public double EntryS { get; }

        public double EntryRangeM { get; }

        /// <summary>When a stand-on ship became free to act, or NaN.</summary>
        public double ReleaseS { get; private set; }

        /// <summary>When the course first differed by over 5 degrees from that at entry, or NaN.</summary>
        public double FirstActionS { get; private set; }

        public double FirstActionRangeM { get; private set; }

        public double ClosestS { get; private set; }

        /// <summary>From own ship to the target.</summary>
        public Vec ClosestOffset { get; private set; }

        public double ClosestOwnCourseDeg { get; private set; }

        public double ClosestTargetCourseDeg { get; private set; }

        /// <summary>Whether the ships are closing with DCPA under the safe distance.</summary>
        public bool AtRisk { get; private set; }

        public readonly double LatestS => lastS;

        public readonly double RangeM => lastOffset.Length;

        public readonly double ClosestM => Math.Sqrt(closestSquared);

        public readonly double ClosestBetaDeg => Angles.Signed(ClosestOffset.DirectionDeg - ClosestOwnCourseDeg);

        public readonly double ClosestAlphaDeg => Angles.Signed(ClosestOffset.DirectionDeg + 180 - ClosestTargetCourseDeg);

        /// <summary>Whether it is ours to keep out of the way: we give way, or we stood on and have been released.</summary>
        public readonly bool MustAct => !Duties.Has(Duty.StandOn) || released;

        /// <summary>Whether a turn now would be a breach.</summary>
        public readonly bool MustHold => !MustAct && ((excusable | done) & Clause.HoldCourse) == 0;

        /// <summary>Opening, and a safe distance beyond the closest approach.</summary>
        public readonly bool PastAndClear => !closing && RangeM >= ClosestM + safeM;

        /// <summary>Whether any clause but the safe distance is still to be decided.</summary>
        public readonly bool CanStillBreach =>
            ((Clause)Duties & ~counted & ~(MustHold ? Clause.None : Clause.HoldCourse)) != Clause.None;

        /// <summary>Clauses that were broken by a turn owed to a third ship or a reef.</summary>
        public readonly Clause Excused => excused;

        /// <param name="over">Whether to take the nearest point so far as final, though the ships may still be closing.</param>
        public readonly Clause Breaches(bool over)
        {
            bool passed = over || (!closing && ClosestS > EntryS);
            bool wrongSide = passed && Duties.Has(Duty.PassPortToPort) && Vec.Toward(ClosestOwnCourseDeg).Cross(ClosestOffset) >= 0;
            bool neverTurned = passed && Duties.Has(Duty.TurnToStarboard) && !actedInTime;
            return counted
                | (neverTurned ? Clause.FirstTurn : Clause.None)
                | (wrongSide ? Clause.PassingSide : Clause.None)
                | (closestSquared < safeM * safeM ? Clause.SafeDistance : Clause.None);
        }

        /// <summary>The breaches that nothing later can undo.</summary>
        public readonly bool Lost => counted != Clause.None || closestSquared < safeM * safeM;

        /// <summary>
        /// Names the clauses that a turn owed elsewhere would excuse now. An excuse lasts through a turn that began
        /// under it, and lapses once the ship is on its course of entry.
        /// </summary>
        public void Excuse(Clause clauses) =>
            excusable = Math.Abs(Angles.Signed(lastCourseDeg - entryCourseDeg)) > OnCourseDeg ? excusable | clauses : clauses;

        /// <summary>Takes the next sample. Both ships are taken to have run straight since the last.</summary>
        public void Advance(double timeS, in ShipState own, in ShipState target)
        {
            Vec offset = target.Position - own.Position;
            bool wasNearing = closing && lastOffset.SquaredLength <= closestSquared * (1 + 1e-9);
            double turn = Angles.Signed(own.CourseDeg - entryCourseDeg);
            if (double.IsNaN(FirstActionS) && Math.Abs(turn) > FirstTurnDeg)
            {
                FirstActionS = timeS;
                FirstActionRangeM = offset.Length;
                Note(Clause.FirstTurn, turn < 0);
            }

            Note(Clause.HoldCourse, !MustAct && Math.Abs(turn) > HoldDeg);
            double fraction = Sweep.NearestFraction(lastOffset, offset);
            double crossing = Duties.Has(Duty.PassAstern) ? CrossingAhead(own, target, offset) : double.NaN;
            Note(Clause.CrossedAhead, crossing <= fraction);
            Assess(timeS, own, target);
            Note(Clause.PortTurn, MustAct && AtRisk && turn < -HoldDeg && own.Velocity.Cross(offset) < 0);

            Vec nearest = Vec.Lerp(lastOffset, offset, fraction);
            bool nearer = nearest.SquaredLength < closestSquared && fraction > 0;
            if (nearer)
            {
                closestSquared = nearest.SquaredLength;
                ClosestOffset = nearest;
                ClosestS = lastS + fraction * (timeS - lastS);
                ClosestOwnCourseDeg = lastCourseDeg + fraction * Angles.Signed(own.CourseDeg - lastCourseDeg);
                ClosestTargetCourseDeg = target.CourseDeg;
            }

            // A turn so sharp that it ends the approach at once was still made during the approach.
            if (nearer || wasNearing)
            {
                counted = done & ~doneOwing;
                excused = doneOwing;
                actedInTime = !double.IsNaN(FirstActionS);
            }

            Note(Clause.CrossedAhead, crossing > fraction);
            lastOwn = own.Position;
            lastOffset = offset;
            lastCourseDeg = own.CourseDeg;
            lastS = timeS;
        }

        void Assess(double timeS, in ShipState own, in ShipState target)
        {
            var approach = new Approach(own, target);
            closing = approach.Closing;
            AtRisk = approach.Risks(safeM);
            if (!MustAct && (approach.RangeM <= ReleaseDistances * safeM || (AtRisk && approach.TimeS <= releaseWithinS)))
            {
                ReleaseS = timeS;
                released = true;
            }
        }

        /// <summary>The fraction of the step at which we crossed the target's course line ahead of it, or NaN.</summary>
        readonly double CrossingAhead(in ShipState own, in ShipState target, Vec offset)
        {
            double before = target.Velocity.Cross(lastOwn - target.Position);
            double after = target.Velocity.Cross(own.Position - target.Position);
            if ((before < 0) == (after < 0))
            {
                return double.NaN;
            }

            double fraction = before / (before - after);
            return Vec.Lerp(lastOffset, offset, fraction).Dot(target.Velocity) < 0 ? fraction : double.NaN;
        }

        void Note(Clause clause, bool broken)
        {
            if (broken && (clause & (Clause)Duties & ~done) != 0)
            {
                done |= clause;
                doneOwing |= clause & excusable;
            }
        }
    }
}
