using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using UnityEngine;

namespace MarineAgents.Runtime
{
    /// <summary>Shows the USV's world. One unit is a cell at every scale, and vessels are drawn larger than life.</summary>
    public sealed class SurfaceView : WorldView
    {
        const float HoverHeight = 10;
        const float DeckHeight = 1.1f;
        const float WakeWidth = 0.3f;
        const float OwnWakeDecisions = 200;
        const float ShipWakeDecisions = 12;
        const double HelmTurnDeg = 30;
        const int RingSides = 48;

        static readonly Color OwnWakeColor = new Color(1, 0.7f, 0.4f, 0.9f);
        static readonly Color ShipWakeColor = new Color(1, 1, 1, 0.6f);

        [SerializeField]
        [Tooltip("Holds the Goal, the Obships and the Reefs.")]
        Traffic traffic;

        [SerializeField]
        [Tooltip("The drone above the USV.")]
        Transform uav;

        [SerializeField]
        [Tooltip("Cloned when an episode has more ships than the scene.")]
        Transform spareObship;

        [SerializeField]
        [Tooltip("Cloned when an episode has more reefs than the scene.")]
        Transform spareReef;

        [SerializeField]
        [Tooltip("The ring around the USV.")]
        LineDrawing safeDistance;

        [SerializeField]
        [Tooltip("The route, and the edge of the area that the USV must stay in.")]
        LineDrawing route;

        [SerializeField]
        [Tooltip("A scenario's shorelines.")]
        LineDrawing shore;

        [SerializeField]
        [Tooltip("Looks down on the whole area.")]
        Camera overview;

        readonly List<Actor> ships = new List<Actor>();
        Actor own, drone;
        Vec origin;

        public override string HelmKeys => "left and right turn, up resumes the route";

        SurfaceWorld World => (SurfaceWorld)Agent.Host.World;

        public override void Steer(float[] action)
        {
            Navigator navigator = World.Navigator;
            int side = Held(KeyCode.RightArrow, KeyCode.LeftArrow);
            double courseDeg = side != 0 ? navigator.Own.CourseDeg + side * HelmTurnDeg
                : Input.GetKey(KeyCode.UpArrow) ? navigator.Passage.BearingDeg
                : navigator.OrderedCourseDeg;
            action[0] = navigator.Orders.Nearest(courseDeg, navigator);
        }

        public override void Describe(StringBuilder text)
        {
            byte[] mask = Agent.Host.Mask;
            text.AppendLine($"Traffic: {traffic.Source}");
            text.AppendLine($"{World.Outcome}, course {Angles.Compass(World.Navigator.Own.CourseDeg):000}, ordered {World.Navigator.OrderedCourseDeg:000}");
            text.AppendLine($"Encounters: {World.Encounters.Kept} kept, {World.Encounters.Broken} broken");
            if (mask.Length > 0)
            {
                text.AppendLine($"The shield masks {mask.Count(allowed => allowed == 0)} of {mask.Length} orders");
            }
        }

        protected override void Begin()
        {
            Scenario layout = World.Layout;
            Vec centre = Vec.Lerp(layout.AreaLow, layout.AreaHigh, 0.5);
            Vec size = (layout.AreaHigh - layout.AreaLow) / layout.CellM;
            origin = traffic.UsesSceneLayout ? default : centre;
            own ??= AddActor(Agent.transform, OwnWakeColor, WakeWidth, OwnWakeDecisions);
            drone ??= AddActor(uav);
            traffic.Goal.localPosition = InScene(layout.Goal);
            overview.transform.localPosition = InScene(centre) + Vector3.up * overview.transform.localPosition.y;
            overview.orthographicSize = (float)Math.Max(size.North, size.East) / 2;
            Stock(traffic.Obships, spareObship, layout.Ships.Count);
            while (ships.Count < layout.Ships.Count)
            {
                ships.Add(AddActor(traffic.Obships.GetChild(ships.Count), ShipWakeColor, WakeWidth, ShipWakeDecisions));
            }

            PlaceReefs(layout.Reefs.FindAll(reef => !reef.IsShore), layout.CellM);
            DrawLines(layout);
        }

        protected override void Pose()
        {
            Vector3 position = InScene(World.Navigator.Own.Position);
            float headingDeg = (float)World.Navigator.Motion.HeadingDeg;
            own.MoveTo(position, headingDeg);
            drone.MoveTo(position + Vector3.up * (World.Uav.AltitudeM > 0 ? HoverHeight : DeckHeight), headingDeg);
            for (int index = 0; index < World.Ships.Length; index++)
            {
                ShipState ship = World.Ships[index];
                if (ship.Present)
                {
                    ships[index].MoveTo(InScene(ship.Position), (float)ship.CourseDeg);
                    ships[index].Label = World.Encounters.IsOpen(index) ? Label(World.Encounters.With(index)) : null;
                }
                else
                {
                    ships[index].Hide();
                }
            }
        }

        static string Label(in Encounter encounter) => encounter.Type.Code() + (encounter.Lost ? ", broken" : "");

        /// <summary>Gives the parent at least that many children, and shows only those.</summary>
        static void Stock(Transform parent, Transform spare, int count)
        {
            while (parent.childCount < count)
            {
                Transform clone = Instantiate(spare, parent);
                clone.name = $"{spare.name} {parent.childCount}";
            }

            for (int index = 0; index < parent.childCount; index++)
            {
                parent.GetChild(index).gameObject.SetActive(index < count);
            }
        }

        void PlaceReefs(List<Reef> reefs, double cellM)
        {
            Stock(traffic.Reefs, spareReef, reefs.Count);
            for (int index = 0; index < reefs.Count; index++)
            {
                Transform rock = traffic.Reefs.GetChild(index);
                rock.localPosition = InScene(reefs[index].From);
                rock.localScale = Vector3.one * (float)(reefs[index].RadiusM / cellM);
            }
        }

        void DrawLines(Scenario layout)
        {
            (Vec low, Vec high) = (layout.AreaLow, layout.AreaHigh);
            Vec[] edge = { low, new Vec(low.North, high.East), high, new Vec(high.North, low.East), low };
            IEnumerable<Vec> ring = Enumerable.Range(0, RingSides + 1).Select(side => Vec.Toward(360.0 * side / RingSides));
            route.Draw(Chain(layout.Waypoints.Prepend(layout.Start)).Concat(Chain(edge)).Select(InScene).ToList());
            shore.Draw(layout.Reefs.Where(reef => reef.IsShore).SelectMany(reef => new[] { reef.From, reef.To }).Select(InScene).ToList());
            safeDistance.Draw(Chain(ring).Select(toward => Flat(toward * Scenario.CellsPerSafeDistance)).ToList());
        }

        /// <summary>Both ends of each line through the points.</summary>
        static IEnumerable<Vec> Chain(IEnumerable<Vec> points) => points.SelectMany(point => new[] { point, point }).Skip(1).SkipLast(1);

        static Vector3 Flat(Vec cells) => new Vector3((float)cells.East, 0, (float)cells.North);

        Vector3 InScene(Vec position) => Flat((position - origin) / World.Layout.CellM);
    }
}
