using System;
using System.Diagnostics.CodeAnalysis;
using System.Linq;
using System.Text;
using Unity.MLAgents.Policies;
using UnityEngine;

namespace MarineAgents.Runtime
{
    /// <summary>What a person sees and presses: read-outs, labels, the chart as an inset, the cameras and the helm.</summary>
    [SuppressMessage("Design", "CA1001", Justification = "Unity calls OnDestroy, and never Dispose.")]
    public sealed class Dashboard : MonoBehaviour
    {
        const float Margin = 10;

        [SerializeField]
        [Tooltip("The area to show. With a trainer it is the first of several.")]
        WorldView view;

        [SerializeField]
        [Tooltip("The C key steps through these.")]
        Camera[] cameras;

        [SerializeField]
        [Range(0, 0.8f)]
        [Tooltip("The chart's height as a share of the screen's.")]
        float chartShare = 0.35f;

        readonly StringBuilder text = new StringBuilder();
        readonly ChartTexture chart = new ChartTexture();
        int cameraIndex;
        BehaviorType typeBeforeHelm;

        // Reloading scripts would otherwise leave an empty style here.
        [NonSerialized]
        GUIStyle style;

        MarineAgent Agent => view.Agent;

        string Pilot =>
            Agent.Helm != null ? $"you ({view.HelmKeys})"
            : Agent.Behavior.BehaviorType == BehaviorType.HeuristicOnly ? "the classical pilot"
            : Agent.HasTrainer ? "the trainer"
            : Agent.Behavior.Model != null ? "the model" : "the classical pilot";

        void Start() => UseCamera(0);

        void OnDestroy() => chart.Dispose();

        void Update()
        {
            if (Input.GetKeyDown(KeyCode.C))
            {
                UseCamera((cameraIndex + 1) % cameras.Length);
            }

            if (Input.GetKeyDown(KeyCode.H) && !Agent.HasTrainer)
            {
                SwitchHelm();
            }
        }

        void UseCamera(int index)
        {
            cameraIndex = index;
            for (int other = 0; other < cameras.Length; other++)
            {
                cameras[other].enabled = other == index;
            }
        }

        void SwitchHelm()
        {
            if (Agent.Helm == null)
            {
                typeBeforeHelm = Agent.Behavior.BehaviorType;
                Agent.Helm = view.Steer;
                Agent.Behavior.BehaviorType = BehaviorType.HeuristicOnly;
            }
            else
            {
                Agent.Helm = null;
                Agent.Behavior.BehaviorType = typeBeforeHelm;
            }
        }

        void OnGUI()
        {
            if (Event.current.type != EventType.Repaint || !view.HasBegun || Agent.Host == null)
            {
                return;
            }

            style ??= new GUIStyle(GUI.skin.box) { alignment = TextAnchor.UpperLeft, richText = false };
            style.fontSize = Mathf.Max(12, Screen.height / 50);
            foreach (Actor actor in view.Actors.Where(actor => actor.Label != null))
            {
                Vector3 onScreen = cameras[cameraIndex].WorldToScreenPoint(actor.Body.position);
                if (onScreen.z > 0)
                {
                    Write(onScreen.x + Margin, Screen.height - onScreen.y + Margin, actor.Label);
                }
            }

            Write(Margin, Margin, ReadOut(Agent.Host));
            DrawChart(Agent.Host);
        }

        string ReadOut(WorldHost host)
        {
            text.Clear();
            text.AppendLine($"Steered by {Pilot}");
            text.AppendLine(Agent.HasTrainer ? $"Step {host.Steps}" : $"Seed {host.Seed}, step {host.Steps}");
            view.Describe(text);
            text.AppendLine($"Reward so far {Agent.GetCumulativeReward():F2}");
            double[] statistics = host.ReadStatistics();
            for (int index = 0; index < statistics.Length; index++)
            {
                string[] groupAndName = host.Spec.StatisticNames[index].Split('/');
                if (groupAndName[0] == "Reward")
                {
                    text.AppendLine($"    {groupAndName[1]} {statistics[index]:F2}");
                }
            }

            return text.Append($"C: camera ({cameras[cameraIndex].name})").Append(Agent.HasTrainer ? "" : "    H: helm").ToString();
        }

        void Write(float left, float top, string words)
        {
            var content = new GUIContent(words);
            Vector2 size = style.CalcSize(content);
            GUI.Box(new Rect(left, top, size.x, size.y), content, style);
        }

        void DrawChart(WorldHost host)
        {
            if (host.Spec.ChartPixels > 0)
            {
                Texture2D texture = chart.Load(host.Chart, host.Spec.ChartPixels);
                texture.Apply();
                float side = chartShare * Screen.height;
                GUI.DrawTexture(new Rect(Screen.width - side - Margin, Margin, side, side), texture);
            }
        }
    }
}
