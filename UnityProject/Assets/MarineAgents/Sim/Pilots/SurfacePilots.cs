using System;

namespace MarineAgents
{
    public static class SurfacePilots
    {
        /// <param name="heuristic">The value of the setting <c>heuristic</c>.</param>
        public static ISurfacePilot Create(int heuristic) => heuristic switch
        {
            0 => new StraightPilot(),
            1 => new VelocityObstaclePilot(),
            2 => new PotentialFieldPilot(),
            3 => new LookaheadPilot(),
            _ => throw new ArgumentException($"There is no classical pilot {heuristic}."),
        };
    }
}
