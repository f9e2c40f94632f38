using Unity.MLAgents.Actuators;

namespace MarineAgents.Runtime
{
    /// <summary>Passes actions and their mask between ML-Agents and the world.</summary>
    sealed class Orders : IActuator
    {
        readonly MarineAgent agent;

        public Orders(MarineAgent agent, ActionSpec actionSpec)
        {
            this.agent = agent;
            ActionSpec = actionSpec;
        }

        public ActionSpec ActionSpec { get; }

        public string Name => "Orders";

        public void WriteDiscreteActionMask(IDiscreteActionMask actionMask)
        {
            byte[] allowed = agent.Host.Mask;
            for (int action = 0; action < allowed.Length; action++)
            {
                actionMask.SetActionEnabled(0, action, allowed[action] != 0);
            }
        }

        public void OnActionReceived(ActionBuffers actionBuffers)
        {
            float[] action = agent.Host.Action;
            bool discrete = agent.Host.Spec.DiscreteActions > 0;
            for (int index = 0; index < action.Length; index++)
            {
                action[index] = discrete ? actionBuffers.DiscreteActions[index] : actionBuffers.ContinuousActions[index];
            }

            agent.Act();
        }

        public void Heuristic(in ActionBuffers actionBuffersOut)
        {
            float[] action = agent.Host.Action;
            if (agent.Helm == null)
            {
                agent.Host.World.Heuristic(action);
            }
            else
            {
                agent.Helm(action);
            }

            ActionSegment<int> discrete = actionBuffersOut.DiscreteActions;
            ActionSegment<float> continuous = actionBuffersOut.ContinuousActions;
            for (int index = 0; index < discrete.Length; index++)
            {
                discrete[index] = (int)action[index];
            }

            for (int index = 0; index < continuous.Length; index++)
            {
                continuous[index] = action[index];
            }
        }

        public void ResetData()
        {
        }
    }
}
