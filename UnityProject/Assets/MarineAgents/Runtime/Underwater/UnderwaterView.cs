using System.Text;
using UnityEngine;

namespace MarineAgents.Runtime
{
    /// <summary>Shows the AUV and its target. One unit is a metre.</summary>
    public sealed class UnderwaterView : WorldView
    {
        const float TrailWidth = 0.03f;
        const float TrailDecisions = 300;

        [SerializeField]
        [Tooltip("The marker that the AUV follows.")]
        Transform target;

        Actor auvActor, targetActor;

        public override string HelmKeys => "arrows for sway and heave; surge is automatic";

        UnderwaterWorld World => (UnderwaterWorld)Agent.Host.World;

        public override void Steer(float[] action)
        {
            World.Heuristic(action);
            new Axes(action[0], Held(KeyCode.RightArrow, KeyCode.LeftArrow), Held(KeyCode.DownArrow, KeyCode.UpArrow)).WriteTo(action);
        }

        public override void Describe(StringBuilder text)
        {
            text.AppendLine($"Time {World.Seconds:F1} s");
            text.AppendLine($"Error, m: {Spell(World.Error, "F3")}");
            text.AppendLine($"Thrust: {Spell(World.Action, "P0")}");
        }

        protected override void Begin()
        {
            auvActor ??= AddActor(Agent.transform, Color.yellow, TrailWidth, TrailDecisions);
            targetActor ??= AddActor(target, Color.red, TrailWidth, TrailDecisions);
        }

        protected override void Pose()
        {
            auvActor.MoveTo(InScene(World.Position), 0);
            targetActor.MoveTo(InScene(World.TargetPosition), 0);
            targetActor.Label = $"{World.Error.Length:F3} m";
        }

        static Vector3 InScene(Axes position) => new Vector3((float)position.Sway, (float)-position.Heave, (float)position.Surge);

        static string Spell(Axes values, string format) =>
            $"surge {values.Surge.ToString(format, null)}, sway {values.Sway.ToString(format, null)}, heave {values.Heave.ToString(format, null)}";
    }
}
