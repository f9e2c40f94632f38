namespace MarineAgents
{
    /// <summary>A classical pilot. It knows what the navigator knows, and no more.</summary>
    public interface ISurfacePilot
    {
        void Reset();

        /// <summary>The course to steer, in degrees from north. Asked once a decision.</summary>
        double Course(Navigator navigator);
    }
}
