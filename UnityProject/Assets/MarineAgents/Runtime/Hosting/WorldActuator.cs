using Unity.MLAgents.Actuators;

namespace MarineAgents.Runtime
{
    /// <summary>Gives the agent the world's actions. Their sizes come from the world, so Behavior Parameters lists none.</summary>
    public sealed class WorldActuator : ActuatorComponent
    {
        public override ActionSpec ActionSpec
        {
            get
            {
                WorldSpec spec = GetComponent<MarineAgent>().Spec;
                return spec.DiscreteActions > 0
                    ? ActionSpec.MakeDiscrete(spec.DiscreteActions)
                    : ActionSpec.MakeContinuous(spec.ContinuousActions);
            }
        }

        public override IActuator[] CreateActuators() => new IActuator[] { new Orders(GetComponent<MarineAgent>(), ActionSpec) };
    }
}
