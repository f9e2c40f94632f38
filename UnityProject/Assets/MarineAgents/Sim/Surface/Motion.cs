namespace MarineAgents
{
    /// <summary>The state of own ship's dynamics.</summary>
    public struct Motion
    {
        public Vec Position { get; set; }

        public double HeadingDeg { get; set; }

        public double TurnRateDegPerS { get; set; }

        public double RudderDeg { get; set; }
    }
}
