using System;
using Unity.MLAgents;
using Unity.MLAgents.Policies;
using UnityEngine;

namespace MarineAgents.Runtime
{
    /// <summary>
    /// Hosts the world that its behavior names. It begins and ends episodes and asks for decisions: at every tick for a
    /// trainer, and otherwise at a pace that a person can follow. All the rules are the world's.
    /// </summary>
    [RequireComponent(typeof(WorldSensors), typeof(WorldActuator))]
    public sealed class MarineAgent : Agent
    {
        const float FinalPauseSeconds = 2;

        [SerializeField]
        [Tooltip("The world settings that the model was trained with, as `marine export --to-unity` writes them. A trainer uses its YAML instead.")]
        TextAsset modelSettings;

        [SerializeField]
        [Tooltip("World settings to change, by their names in environment_parameters. A trainer uses its YAML instead.")]
        SettingOverride[] overrides = Array.Empty<SettingOverride>();

        [SerializeField]
        [Min(-1)]
        [Tooltip("The first episode's seed; later ones count up from it. -1 picks one at random. A trainer uses its own.")]
        int firstSeed = -1;

        [SerializeField]
        [Range(0.5f, 50)]
        [Tooltip("The pace for people. A trainer gets a decision at every tick.")]
        float decisionsPerSecond = 4;

        ulong runSeed;
        long episodes;
        float decisionsWaited;
        bool awaitingAction;

        /// <summary>The last moment at which the coming episode can be changed.</summary>
        public event Action Beginning;

        public event Action Began;

        public event Action Stepped;

        /// <summary>Null outside Play, and when the settings were refused.</summary>
        public WorldHost Host { get; private set; }

        public bool HasTrainer { get; private set; }

        /// <summary>Writes a person's action. Without it, the heuristic is the world's own pilot.</summary>
        public Action<float[]> Helm { get; set; }

        public BehaviorParameters Behavior => GetComponent<BehaviorParameters>();

        /// <summary>The Inspector checks the model against this outside Play, when no world is running.</summary>
        public WorldSpec Spec => Host?.Spec ?? Worlds.Create(Behavior.BehaviorName, SettingsOfModel()).Spec;

        public float SecondsPerDecision => HasTrainer ? Time.fixedDeltaTime : 1 / decisionsPerSecond;

        /// <summary>How far to draw things on their way from the step before to the latest, from 0 to 1.</summary>
        public float Progress => HasTrainer ? 1 : Mathf.Clamp01(decisionsWaited + (Time.time - Time.fixedTime) * decisionsPerSecond);

        public override void OnEpisodeBegin()
        {
            // A trainer's reset takes the place of its answer, and ML-Agents then hands over an action of zeros.
            awaitingAction = false;
            decisionsWaited = 0;
            try
            {
                if (HasTrainer)
                {
                    SettingSources.ApplyTrainer(Host.World.Settings, Academy.Instance.EnvironmentParameters, worldExists: true);
                }

                Beginning?.Invoke();
                Host.Begin(HasTrainer ? Rng.TrainingSeed(runSeed, 0, episodes++) : runSeed + (ulong)episodes++);
            }
            catch (ArgumentException refusal)
            {
                Stop(refusal.Message);
                return;
            }

            Began?.Invoke();
        }

        /// <summary>Steps the world with the host's action.</summary>
        internal void Act()
        {
            if (awaitingAction)
            {
                awaitingAction = false;
                Host.Step();
                AddReward((float)Host.World.Reward);
                Stepped?.Invoke();
            }
        }

        protected override void OnEnable()
        {
            // The first use of the Academy meets the trainer, takes its parameters and seeds UnityEngine.Random.
            HasTrainer = Academy.Instance.IsCommunicatorOn;
            runSeed = (ulong)(HasTrainer || firstSeed < 0 ? UnityEngine.Random.Range(0, int.MaxValue) : firstSeed);
            if (!HasTrainer && Application.isBatchMode)
            {
                Stop("No trainer answered, and without a window there is nothing to watch.");
                return;
            }

            try
            {
                Host = new WorldHost(Worlds.Create(Behavior.BehaviorName, HasTrainer ? SettingsOfTrainer() : SettingsOfScene()));
            }
            catch (ArgumentException refusal)
            {
                Stop(refusal.Message);
                return;
            }

            // The base builds the sensors and the actuator, which take their sizes from the host.
            Academy.Instance.AgentPreStep += Tick;
            base.OnEnable();
        }

        protected override void OnDisable()
        {
            if (Host != null)
            {
                StopTicking();
                base.OnDisable();
                Host = null;
            }
        }

        void Tick(int academyStep)
        {
            bool ended = Host.Ending != Ending.Running;
            if (!HasTrainer)
            {
                decisionsWaited += Time.fixedDeltaTime * decisionsPerSecond;
                if (decisionsWaited < (ended ? 1 + FinalPauseSeconds * decisionsPerSecond : 1))
                {
                    return;
                }

                decisionsWaited -= 1;
            }

            if (ended)
            {
                Finish();
            }

            // It has still ended if the next episode was refused.
            if (Host.Ending == Ending.Running)
            {
                awaitingAction = true;
                RequestDecision();
            }
        }

        void Finish()
        {
            double[] statistics = Host.ReadStatistics();
            for (int index = 0; index < statistics.Length; index++)
            {
                Academy.Instance.StatsRecorder.Add(Host.Spec.StatisticNames[index], (float)statistics[index]);
            }

            if (Host.Ending == Ending.Truncated)
            {
                EpisodeInterrupted();
            }
            else
            {
                EndEpisode();
            }
        }

        Settings SettingsOfTrainer()
        {
            var settings = new Settings(Worlds.Table(Behavior.BehaviorName));
            SettingSources.ApplyTrainer(settings, Academy.Instance.EnvironmentParameters, worldExists: false);
            return settings;
        }

        Settings SettingsOfModel()
        {
            var settings = new Settings(Worlds.Table(Behavior.BehaviorName));
            if (modelSettings != null)
            {
                SettingSources.ApplyModel(settings, Behavior.BehaviorName, modelSettings.text);
            }

            return settings;
        }

        Settings SettingsOfScene()
        {
            Settings settings = SettingsOfModel();
            bool paired = modelSettings != null && Behavior.Model != null;
            SettingSources.ApplyOverrides(settings, overrides, paired);
#if UNITY_EDITOR
            // Only the editor still has the ONNX file.
            string modelPath = paired ? UnityEditor.AssetDatabase.GetAssetPath(Behavior.Model) : null;
            if (paired && !SettingSources.ModelCarries(modelPath, modelSettings.text))
            {
                throw new ArgumentException(
                    $"{modelPath} was not trained with the Model Settings '{modelSettings.name}'. "
                    + "Install both with `marine export RUN --to-unity`.");
            }
#endif
            return settings;
        }

        void StopTicking()
        {
            // Asking for the Academy while Unity quits would make a new one.
            if (Academy.IsInitialized)
            {
                Academy.Instance.AgentPreStep -= Tick;
            }
        }

        /// <summary>A player that only logged an error would run on, and its trainer would wait for it.</summary>
        void Stop(string reason)
        {
            Debug.LogError(reason, this);
            StopTicking();
#if UNITY_EDITOR
            UnityEditor.EditorApplication.isPlaying = false;
#endif
            Application.Quit(1);
        }
    }
}
