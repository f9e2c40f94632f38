using System.Collections.Generic;

namespace MarineAgents
{
    /// <summary>An Obship's voyage as timed fixes, with straight runs between them.</summary>
    public sealed class ShipPlan
    {
        public string Name { get; set; } = "";

        public double LengthM { get; set; }

        /// <summary>Whether it is gone after its last fix. Otherwise it keeps its last velocity.</summary>
        public bool Leaves { get; set; }

        /// <summary>Two or more, in rising time.</summary>
        public List<(double TimeS, Vec Position)> Fixes { get; } = new List<(double, Vec)>(2);

        /// <summary>Makes this a ship that holds its course and speed from time zero.</summary>
        public void HoldCourse(Vec position, Vec velocity)
        {
            Leaves = false;
            Fixes.Clear();
            Fixes.Add((0, position));
            Fixes.Add((1, position + velocity));
        }
    }
}
