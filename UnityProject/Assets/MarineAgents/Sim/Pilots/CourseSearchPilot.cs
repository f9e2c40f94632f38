using System;
using System.Collections.Generic;

namespace MarineAgents
{
    /// <summary>A pilot that prices a fan of courses about the waypoint's bearing, and steers the cheapest.</summary>
    public abstract class CourseSearchPilot : ISurfacePilot
    {
        const double StepDeg = 5;
        const int StepsEachSide = 30;

        /// <summary>The tracks that could come near within the horizon.</summary>
        protected List<int> Ships { get; } = new List<int>(16);

        protected List<Reef> Reefs { get; } = new List<Reef>(16);

        /// <summary>In decisions.</summary>
        protected abstract double ShipHorizon { get; }

        protected abstract double ReefHorizon { get; }

        public void Reset()
        {
        }

        public double Course(Navigator navigator)
        {
            GatherHazards(navigator);
            double best = navigator.OrderedCourseDeg;
            double least = DetourCost(navigator, best) + HazardCost(navigator, best);

            // From the bearing outward, so that a cheap course is found early and the dearer need no forecast.
            for (int step = 0; step <= 2 * StepsEachSide; step++)
            {
                double course = navigator.HomingCourseDeg + StepDeg * (step % 2 == 1 ? (step + 1) / 2 : -step / 2);
                double cost = DetourCost(navigator, course);
                if (cost < least && (cost += HazardCost(navigator, course)) < least)
                {
                    best = course;
                    least = cost;
                }
            }

            return best;
        }

        /// <summary>The size of the angle between two courses, in right angles.</summary>
        protected static double Between(double courseDeg, double otherDeg) => Math.Abs(Angles.Signed(courseDeg - otherDeg)) / 90;

        /// <summary>
        /// Whether a ship that we must avoid would still bar the way to the waypoint after some time on a course.
        /// Without a price on that, the cheapest escape from a ship of equal speed is to run beside it for ever.
        /// </summary>
        protected static bool StillBarred(Navigator navigator, double courseDeg, double decisions)
        {
            double speed = navigator.Own.Velocity.Length;
            double afterS = Math.Min(decisions * navigator.DecisionS, navigator.Passage.ToWaypointM / speed / 2);
            Vec there = navigator.Own.Position + Vec.Toward(courseDeg) * (speed * afterS);
            Vec onward = navigator.Passage.Waypoint - there;
            var homing = ShipState.Steering(there, onward.DirectionDeg, speed);
            foreach (int ship in navigator.Encounters.OpenShips)
            {
                var approach = new Approach(homing, navigator.Tracker.Ships[ship].After(afterS));
                if (!navigator.Encounters.MustHoldFor(ship) && approach.Risks(navigator.SafeDistanceM) && approach.TimeS * speed < onward.Length)
                {
                    return true;
                }
            }

            return false;
        }

        /// <summary>What a course costs in open water.</summary>
        protected abstract double DetourCost(Navigator navigator, double courseDeg);

        /// <summary>What ships, reefs and the rules add to that. Never negative.</summary>
        protected abstract double HazardCost(Navigator navigator, double courseDeg);

        void GatherHazards(Navigator navigator)
        {
            Vec here = navigator.Own.Position;
            double stride = navigator.TopSpeedMps * navigator.DecisionS;
            Ships.Clear();
            ReadOnlySpan<ShipState> tracks = navigator.Tracker.Ships;
            for (int ship = 0; ship < tracks.Length; ship++)
            {
                double reach = ShipHorizon * stride + 2 * navigator.SafeDistanceM + navigator.Tracker.LengthM(ship);
                Vec end = tracks[ship].After(ShipHorizon * navigator.DecisionS).Position;
                if (tracks[ship].Present && Sweep.SquaredMiss(tracks[ship].Position - here, end - here) < reach * reach)
                {
                    Ships.Add(ship);
                }
            }

            Reefs.Clear();
            foreach (Reef reef in navigator.Hazards)
            {
                if (reef.Clearance(here) < ReefHorizon * stride + navigator.SafeDistanceM + navigator.LengthM)
                {
                    Reefs.Add(reef);
                }
            }
        }
    }
}
