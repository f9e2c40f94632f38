using Unity.MLAgents.Sensors;

namespace MarineAgents.Runtime
{
    /// <summary>Gives the agent the world's observations. A model's inputs follow the sensors' names: Chart, then State.</summary>
    public sealed class WorldSensors : SensorComponent
    {
        public override ISensor[] CreateSensors()
        {
            MarineAgent agent = GetComponent<MarineAgent>();
            WorldSpec spec = agent.Spec;
            var state = new StateSensor(spec.VectorSize, agent.Host?.Vector);
            return spec.ChartPixels > 0
                ? new ISensor[] { new ChartSensor(spec.ChartPixels, agent.Host?.Chart), state }
                : new ISensor[] { state };
        }
    }
}
