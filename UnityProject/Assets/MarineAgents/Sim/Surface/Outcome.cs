namespace MarineAgents
{
    public enum Outcome
    {
        Underway,
        Arrived,
        Collided,
        Grounded,
        LeftArea,
        TimedOut,
    }
}
