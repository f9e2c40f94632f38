using System;

namespace MarineAgents
{
    /// <summary>The worlds, by the names of their behaviors.</summary>
    public static class Worlds
    {
        public static SettingTable Table(string behavior) => behavior switch
        {
            "Usv" => SurfaceSettings.Table,
            "Auv" => UnderwaterSettings.Table,
            _ => throw Unknown(behavior),
        };

        public static IWorld Create(string behavior, Settings settings) => behavior switch
        {
            "Usv" => new SurfaceWorld(settings),
            "Auv" => new UnderwaterWorld(settings),
            _ => throw Unknown(behavior),
        };

        static ArgumentException Unknown(string behavior) =>
            new ArgumentException($"The Sim has no behavior named '{behavior}'. It has Usv and Auv.");
    }
}
