using System;

namespace MarineAgents
{
    /// <summary>From own ship's side.</summary>
    public enum EncounterType
    {
        HeadOn,
        CrossingGiveWay,
        CrossingStandOn,
        Overtaking,
        Overtaken,
    }

    /// <summary>What an encounter asks of own ship, besides keeping the safe distance.</summary>
    [Flags]
    public enum Duty
    {
        None = 0,
        TurnToStarboard = 1,
        PassPortToPort = 2,
        PassAstern = 4,
        StandOn = 8,
        NoTurnToPort = 16,
    }

    /// <summary>The ways to fail an encounter. Each but the last is the breach of the <see cref="Duty"/> with its value.</summary>
    [Flags]
    public enum Clause
    {
        None = 0,
        FirstTurn = 1,
        PassingSide = 2,
        CrossedAhead = 4,
        HoldCourse = 8,
        PortTurn = 16,
        SafeDistance = 32,
    }

    public static class EncounterExtensions
    {
        static readonly string[] Codes = { "HO", "CR-GW", "CR-SO", "OT-GW", "OT-SO" };

        public static string Code(this EncounterType type) => Codes[(int)type];

        public static bool Has(this Duty duties, Duty duty) => (duties & duty) != 0;
    }
}
