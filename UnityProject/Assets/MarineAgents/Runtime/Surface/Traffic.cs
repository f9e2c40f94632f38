using System;
using System.Text;
using UnityEngine;

namespace MarineAgents.Runtime
{
    /// <summary>
    /// Chooses what the USV meets: the world's own random traffic, a scenario file, or the objects as they stand in the
    /// scene. One unit is a cell, which is a third of the safe distance; x is east and z is north.
    /// </summary>
    public sealed class Traffic : MonoBehaviour
    {
        // Two fixes give a placed ship its velocity. They lie far apart, because the scene's positions are only floats.
        const float DecisionsBetweenFixes = 100;

        [SerializeField]
        [Tooltip("The USV's agent.")]
        MarineAgent agent;

        [SerializeField]
        [Tooltip("A scenario in a .txt file, such as `marine scenario` writes, to sail in place of random traffic.")]
        TextAsset scenarioFile;

        [SerializeField]
        [Tooltip("Sail the USV, Goal, Obships and Reefs as you have placed them, in place of random traffic.")]
        bool useSceneLayout;

        [SerializeField]
        [Tooltip("Where the voyage ends.")]
        Transform goal;

        [SerializeField]
        [Tooltip("Its children are the other ships. Duplicate, delete, move and turn them.")]
        Transform obships;

        [SerializeField]
        [Tooltip("Its children are the reefs. A reef's scale in x is its radius.")]
        Transform reefs;

        Scenario scenario;

        public Transform Goal => goal;

        public Transform Obships => obships;

        public Transform Reefs => reefs;

        public bool UsesSceneLayout => useSceneLayout;

        public string Source => scenarioFile != null ? scenarioFile.name : useSceneLayout ? "the scene's layout" : "random";

        void Awake() => agent.Beginning += Choose;

        /// <summary>The layout is read once, before the first episode moves the objects.</summary>
        void Choose()
        {
            if (scenarioFile != null && useSceneLayout)
            {
                throw new ArgumentException("Traffic has both a Scenario File and Use Scene Layout. Clear one of them.");
            }

            if (scenario == null && (scenarioFile != null || useSceneLayout))
            {
                try
                {
                    scenario = ScenarioParser.Parse(useSceneLayout ? DescribeLayout(agent.Host.World.Settings) : scenarioFile.text);
                }
                catch (FormatException refusal)
                {
                    throw new ArgumentException($"Traffic, {Source}: {refusal.Message}", refusal);
                }
            }

            ((SurfaceWorld)agent.Host.World).Scenario = scenario;
        }

        /// <summary>The setting <c>vessel</c> gives the scale and own speed, as it does for random traffic.</summary>
        string DescribeLayout(Settings settings)
        {
            Vessel vessel = Vessel.Presets[settings.Whole(SurfaceSettings.Vessel)];
            double cellM = vessel.SafeDistanceM / Scenario.CellsPerSafeDistance;
            var text = new StringBuilder("marine-scenario 1\nname Scene layout\n");

            Line($"vessel {vessel.Name}");
            Line($"safe_distance {vessel.SafeDistanceM}");
            Line($"own {Place(agent.transform.position)} {agent.transform.eulerAngles.y} {vessel.SpeedMps} {vessel.LengthM}");
            Line($"waypoint {Place(goal.position)}");
            foreach (PlacedShip ship in obships.GetComponentsInChildren<PlacedShip>())
            {
                Vector3 run = ship.transform.forward * (DecisionsBetweenFixes * ship.SpeedRatio);
                Line($"ship {vessel.LengthM} continues {ship.name}");
                Line($"fix 0 {Place(ship.transform.position)}");
                Line($"fix {DecisionsBetweenFixes * cellM / vessel.SpeedMps} {Place(ship.transform.position + run)}");
            }

            for (int index = 0; index < reefs.childCount; index++)
            {
                Transform reef = reefs.GetChild(index);
                if (reef.gameObject.activeSelf)
                {
                    Line($"reef {Place(reef.position)} {reef.localScale.x * cellM}");
                }
            }

            return text.ToString();

            void Line(FormattableString line) => text.Append(FormattableString.Invariant(line)).Append('\n');

            // From the area's own origin, wherever a trainer's clone of it lies.
            string Place(Vector3 position) =>
                FormattableString.Invariant($"{(position.z - transform.position.z) * cellM} {(position.x - transform.position.x) * cellM}");
        }
    }
}
