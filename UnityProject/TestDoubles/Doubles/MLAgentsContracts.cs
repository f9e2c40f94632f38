// Test doubles of ML-Agents' sensors, actuators and behavior settings, and of the Inference Engine's model.
using System;
using System.Collections.Generic;
using System.Linq;
using Unity.InferenceEngine;
using Unity.MLAgents.Actuators;
using UnityEngine;

namespace Unity.InferenceEngine
{
    public sealed class ModelAsset : UnityEngine.Object
    {
    }
}

namespace Unity.MLAgents.Sensors
{
    public enum SensorCompressionType { None, PNG }

    public interface ISensor
    {
        string GetName();

        ObservationSpec GetObservationSpec();

        CompressionSpec GetCompressionSpec();

        byte[] GetCompressedObservation();

        int Write(ObservationWriter writer);

        void Update();

        void Reset();
    }

    public abstract class SensorComponent : MonoBehaviour
    {
        public abstract ISensor[] CreateSensors();
    }

    public struct ObservationSpec
    {
        public int[] Shape { get; private set; }

        public static ObservationSpec Vector(int length) => new ObservationSpec { Shape = new[] { length } };

        public static ObservationSpec Visual(int channels, int height, int width) => new ObservationSpec { Shape = new[] { channels, height, width } };
    }

    public struct CompressionSpec
    {
        public CompressionSpec(SensorCompressionType sensorCompressionType) => SensorCompressionType = sensorCompressionType;

        public SensorCompressionType SensorCompressionType { get; }

        public static CompressionSpec Default() => default;
    }

    public sealed class ObservationWriter
    {
        readonly int[] shape;

        public ObservationWriter(int[] shape) => (this.shape, Data) = (shape, new float[shape.Aggregate((a, b) => a * b)]);

        public float[] Data { get; }

        public float this[int ch, int h, int w]
        {
            set => Data[(ch * shape[1] + h) * shape[2] + w] = value;
        }

        public void AddList(IList<float> data) => data.CopyTo(Data, 0);
    }
}

namespace Unity.MLAgents.Actuators
{
    public interface IDiscreteActionMask
    {
        void SetActionEnabled(int branch, int actionIndex, bool isEnabled);
    }

    public interface IActuator
    {
        ActionSpec ActionSpec { get; }

        string Name { get; }

        void WriteDiscreteActionMask(IDiscreteActionMask actionMask);

        void OnActionReceived(ActionBuffers actionBuffers);

        void Heuristic(in ActionBuffers actionBuffersOut);

        void ResetData();
    }

    public abstract class ActuatorComponent : MonoBehaviour
    {
        public abstract ActionSpec ActionSpec { get; }

        public abstract IActuator[] CreateActuators();
    }

    public struct ActionSpec
    {
        public int[] BranchSizes;

        [SerializeField]
        int m_NumContinuousActions;

        public readonly int NumContinuousActions => m_NumContinuousActions;

        public static ActionSpec MakeContinuous(int numActions) => new ActionSpec { m_NumContinuousActions = numActions, BranchSizes = Array.Empty<int>() };

        public static ActionSpec MakeDiscrete(params int[] branchSizes) => new ActionSpec { BranchSizes = branchSizes };
    }

    public readonly struct ActionSegment<T>
    {
        readonly T[] values;

        public ActionSegment(T[] values) => this.values = values;

        public int Length => values.Length;

        public T this[int index] { get => values[index]; set => values[index] = value; }
    }

    public readonly struct ActionBuffers
    {
        public ActionBuffers(float[] continuousActions, int[] discreteActions) =>
            (ContinuousActions, DiscreteActions) = (new ActionSegment<float>(continuousActions), new ActionSegment<int>(discreteActions));

        public ActionBuffers(ActionSpec actionSpec) : this(new float[actionSpec.NumContinuousActions], new int[actionSpec.BranchSizes.Length])
        {
        }

        public ActionSegment<float> ContinuousActions { get; }

        public ActionSegment<int> DiscreteActions { get; }
    }
}

namespace Unity.MLAgents.Policies
{
    public enum BehaviorType { Default, HeuristicOnly, InferenceOnly }

    public sealed class BrainParameters
    {
        public int VectorObservationSize, NumStackedVectorObservations, VectorActionSpaceType;
        public ActionSpec m_ActionSpec;
        public int[] VectorActionSize;
        public string[] VectorActionDescriptions;
        public bool hasUpgradedBrainParametersWithActionSpec;
    }

    /// <summary>Its fields bear the names that ML-Agents saves.</summary>
    public sealed class BehaviorParameters : MonoBehaviour
    {
        public BrainParameters m_BrainParameters;
        public ModelAsset m_Model;
        public BehaviorType m_BehaviorType;
        public string m_BehaviorName;
        public int m_InferenceDevice, TeamId, m_ObservableAttributeHandling;
        public bool m_UseChildSensors, m_UseChildActuators, m_DeterministicInference;

        public ModelAsset Model => m_Model;

        public string BehaviorName => m_BehaviorName;

        public BehaviorType BehaviorType { get => m_BehaviorType; set => m_BehaviorType = value; }
    }
}
