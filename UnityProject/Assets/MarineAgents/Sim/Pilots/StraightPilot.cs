namespace MarineAgents
{
    /// <summary>Follows the route and avoids nothing.</summary>
    public sealed class StraightPilot : ISurfacePilot
    {
        public void Reset()
        {
        }

        public double Course(Navigator navigator) => navigator.HomingCourseDeg;
    }
}
