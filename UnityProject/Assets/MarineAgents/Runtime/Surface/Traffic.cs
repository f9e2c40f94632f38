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
        const double ShipLengthCells = 1 / 3.0;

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

        [SerializeField]
        [Range(3, 5000)]
        [Tooltip("For the scene's layout: how many metres the safe distance of three units stands for.")]
        float safeDistanceM = 926;

        [SerializeField]
        [Range(0.5f, 20)]
        [Tooltip("For the scene's layout: the USV's speed in metres a second.")]
        float speedMps = 6;

        Scenario scenario;

        public Transform Goal => goal;

        public Transform Obships => obships;

        public Transform Reefs => reefs;

        public bool UsesSceneLayout => useSceneLayout;

        public string Source => scenarioFile != null ? scenarioFile.name : useSceneLayout ? "the scene's layout" : "random";

        double CellM => safeDistanceM / Scenario.CellsPerSafeDistance;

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
                    scenario = ScenarioParser.Parse(useSceneLayout ? DescribeLayout() : scenarioFile.text);
                }
                catch (FormatException refusal)
                {
                    throw new ArgumentException($"Traffic, {Source}: {refusal.Message}", refusal);
                }
            }

            ((SurfaceWorld)agent.Host.World).Scenario = scenario;
        }

        string DescribeLayout()
        {
            var text = new StringBuilder("marine-scenario 1\nname Scene layout\n");
            void Line(FormattableString line) => text.Append(FormattableString.Invariant(line)).Append('\n');

            double lengthM = ShipLengthCells * CellM;
            Line($"safe_distance {safeDistanceM}");
            Line($"own {Place(agent.transform.position)} {agent.transform.eulerAngles.y} {speedMps} {lengthM}");
            Line($"waypoint {Place(goal.position)}");
            foreach (PlacedShip ship in obships.GetComponentsInChildren<PlacedShip>())
            {
                // Two fixes give its velocity. They lie far apart, because the scene's positions are only floats.
                const float Cells = 100;
                Line($"ship {lengthM} continues {ship.name}");
                Line($"fix 0 {Place(ship.transform.position)}");
                Line($"fix {Cells * CellM / speedMps} {Place(ship.transform.position + ship.transform.forward * (Cells * ship.SpeedRatio))}");
            }

            for (int index = 0; index < reefs.childCount; index++)
            {
                Transform reef = reefs.GetChild(index);
                if (reef.gameObject.activeSelf)
                {
                    Line($"reef {Place(reef.position)} {reef.localScale.x * CellM}");
                }
            }

            return text.ToString();
        }

        /// <summary>Metres north and east of the area, wherever a trainer's clone of it lies.</summary>
        string Place(Vector3 position)
        {
            Vector3 inArea = position - transform.position;
            return FormattableString.Invariant($"{inArea.z * CellM} {inArea.x * CellM}");
        }
    }
}
