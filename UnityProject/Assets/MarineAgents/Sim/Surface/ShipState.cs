namespace MarineAgents
{
    /// <summary>Where a ship is and how it moves over the ground. The default value is a ship that is not there.</summary>
    public readonly struct ShipState
    {
        public readonly Vec Position;
        public readonly Vec Velocity;
        public readonly double CourseDeg;
        public readonly bool Present;

        public ShipState(Vec position, Vec velocity, double courseDeg)
        {
            Position = position;
            Velocity = velocity;
            CourseDeg = courseDeg;
            Present = true;
        }

        public ShipState(Vec position, Vec velocity)
            : this(position, velocity, velocity.DirectionDeg)
        {
        }

        public static ShipState Steering(Vec position, double courseDeg, double speedMps) =>
            new ShipState(position, Vec.Toward(courseDeg) * speedMps, courseDeg);

        public ShipState At(Vec position) => new ShipState(position, Velocity, CourseDeg);

        public ShipState After(double seconds) => At(Position + Velocity * seconds);
    }
}
