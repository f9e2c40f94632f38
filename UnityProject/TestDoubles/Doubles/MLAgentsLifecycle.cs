// Test doubles of ML-Agents' Academy and Agent. They keep the real order of events, traps included.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using Unity.MLAgents.Actuators;
using Unity.MLAgents.Policies;
using Unity.MLAgents.Sensors;
using UnityEngine;

namespace Unity.MLAgents
{
    public sealed class EnvironmentParameters
    {
        /// <summary>A sampler is a list of draws, and each read takes the next.</summary>
        public Dictionary<string, Queue<float>> Draws { get; } = new Dictionary<string, Queue<float>>();

        public IList<string> Keys() => Draws.Keys.ToList();

        public float GetWithDefault(string key, float defaultValue)
        {
            float value = Draws[key].Dequeue();
            Draws[key].Enqueue(value);
            return value;
        }
    }

    public sealed class StatsRecorder
    {
        public List<KeyValuePair<string, float>> Added { get; } = new List<KeyValuePair<string, float>>();

        public void Add(string key, float value) => Added.Add(KeyValuePair.Create(key, value));
    }

    /// <summary>What an agent tells its trainer or model.</summary>
    public sealed class AgentInfo
    {
        public int Agent { get; set; }

        public float Reward { get; set; }

        public bool Done { get; set; }

        public bool Interrupted { get; set; }

        public bool[] Blocked { get; set; }

        public byte[][] Observations { get; set; }
    }

    public sealed class Academy
    {
        static Academy instance;

        readonly List<AgentInfo> unsent = new List<AgentInfo>();
        bool hadFirstReset;

        public event Action<int> AgentPreStep;

        /// <summary>The harness meets the trainer here, when the Academy is first used.</summary>
        public static Action<Academy> Connect { get; set; }

        public static bool IsInitialized => instance != null;

        public static Academy Instance
        {
            get
            {
                if (instance == null)
                {
                    instance = new Academy();
                    Connect(instance);
                }

                return instance;
            }
        }

        public bool IsCommunicatorOn { get; set; }

        public int NumAreas { get; set; }

        public EnvironmentParameters EnvironmentParameters { get; } = new EnvironmentParameters();

        public StatsRecorder StatsRecorder { get; } = new StatsRecorder();

        /// <summary>The trainer or the model. It returns an action for each agent that is not done, or null to reset.</summary>
        public Func<List<AgentInfo>, float[][]> Decide { get; set; }

        internal List<Agent> Agents { get; } = new List<Agent>();

        public static void Dispose() => instance = null;

        public void EnvironmentStep()
        {
            if (!hadFirstReset)
            {
                hadFirstReset = true;
                Agents.ForEach(agent => agent.OnEpisodeBegin());
            }

            AgentPreStep?.Invoke(0);
            Agents.ForEach(agent => agent.SendInfo());
            if (unsent.Count > 0)
            {
                Exchange();
            }

            Agents.ForEach(agent => agent.ExecuteActions());
        }

        internal void Put(AgentInfo info) => unsent.Add(info);

        void Exchange()
        {
            float[][] actions = Decide(unsent);
            if (actions == null)
            {
                // The agents still act after this, on zeros.
                Agents.ForEach(agent => agent.OnEpisodeBegin());
            }
            else
            {
                foreach ((AgentInfo info, float[] action) in unsent.Where(info => !info.Done).Zip(actions, ValueTuple.Create))
                {
                    Agents[info.Agent].Take(action);
                }
            }

            unsent.Clear();
        }
    }

    public class Agent : MonoBehaviour, IDiscreteActionMask
    {
        public AgentParameters agentParameters;
        public bool hasUpgradedFromAgentParameters;
        public int MaxStep;

        ISensor[] sensors;
        IActuator actuator;
        ActionBuffers actions;
        bool[] blocked;
        bool decisionRequested, done;
        float reward, cumulativeReward;

        bool IsHeuristic => GetComponent<BehaviorParameters>() is var behavior
            && (behavior.BehaviorType == BehaviorType.HeuristicOnly || (!Academy.Instance.IsCommunicatorOn && behavior.Model == null));

        /// <summary>The Inspector does this too, outside Play.</summary>
        public ISensor[] CreateSensors() =>
            GetComponent<SensorComponent>().CreateSensors().OrderBy(sensor => sensor.GetName(), StringComparer.InvariantCulture).ToArray();

        public virtual void OnEpisodeBegin()
        {
        }

        public void RequestDecision() => decisionRequested = true;

        public void AddReward(float increment) => (reward, cumulativeReward) = (reward + increment, cumulativeReward + increment);

        public float GetCumulativeReward() => cumulativeReward;

        public void EndEpisode() => End(interrupted: false);

        public void EpisodeInterrupted() => End(interrupted: true);

        void IDiscreteActionMask.SetActionEnabled(int branch, int actionIndex, bool isEnabled) => blocked[actionIndex] = !isEnabled;

        internal void SendInfo()
        {
            if (decisionRequested)
            {
                blocked = new bool[actuator.ActionSpec.BranchSizes.Sum()];
                if (blocked.Length > 0)
                {
                    actuator.WriteDiscreteActionMask(this);
                }

                done = false;
                Report(interrupted: false);
                actions = new ActionBuffers(actuator.ActionSpec);
                if (IsHeuristic)
                {
                    actuator.Heuristic(actions);
                }
            }
        }

        internal void Take(float[] action) => actions = actuator.ActionSpec.NumContinuousActions > 0
            ? new ActionBuffers(action, Array.Empty<int>())
            : new ActionBuffers(Array.Empty<float>(), Array.ConvertAll(action, index => (int)index));

        internal void ExecuteActions()
        {
            if (decisionRequested)
            {
                decisionRequested = false;
                actuator.OnActionReceived(actions);
            }
        }

        protected virtual void OnEnable()
        {
            Academy.Instance.Agents.Add(this);
            actuator = GetComponent<ActuatorComponent>().CreateActuators().Single();
            sensors = CreateSensors();
        }

        protected virtual void OnDisable()
        {
            if (Academy.IsInitialized)
            {
                Academy.Instance.Agents.Remove(this);
            }

            Array.ForEach(sensors.OfType<IDisposable>().ToArray(), sensor => sensor.Dispose());
        }

        /// <summary>A trainer gets what a sensor compresses, and a model what it writes.</summary>
        static byte[] Read(ISensor sensor)
        {
            if (Academy.Instance.IsCommunicatorOn && sensor.GetCompressionSpec().SensorCompressionType == SensorCompressionType.PNG)
            {
                return sensor.GetCompressedObservation();
            }

            var writer = new ObservationWriter(sensor.GetObservationSpec().Shape);
            return MemoryMarshal.AsBytes(writer.Data.AsSpan(0, sensor.Write(writer))).ToArray();
        }

        void End(bool interrupted)
        {
            if (!done)
            {
                done = true;
                Report(interrupted);
                (cumulativeReward, decisionRequested) = (0, false);
            }

            OnEpisodeBegin();
        }

        void Report(bool interrupted)
        {
            if (!IsHeuristic)
            {
                Academy.Instance.Put(new AgentInfo
                {
                    Agent = Academy.Instance.Agents.IndexOf(this),
                    Reward = reward,
                    Done = done,
                    Interrupted = interrupted,
                    Blocked = blocked,
                    Observations = Array.ConvertAll(sensors, Read),
                });
            }

            reward = 0;
        }

        public struct AgentParameters
        {
            public int maxStep;
        }
    }
}
