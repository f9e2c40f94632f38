using System.Collections.Generic;
using System.Text;
using UnityEngine;

namespace MarineAgents.Runtime
{
    /// <summary>Moves an area's objects to match its agent's world, which it only reads. Without a window it does nothing.</summary>
    public abstract class WorldView : MonoBehaviour
    {
        [SerializeField]
        [Tooltip("The agent whose world this shows.")]
        MarineAgent agent;

        [SerializeField]
        [Tooltip("Wakes and trails are drawn with this.")]
        Material wakeMaterial;

        readonly List<Actor> actors = new List<Actor>();

        public MarineAgent Agent => agent;

        public IReadOnlyList<Actor> Actors => actors;

        public bool HasBegun { get; private set; }

        /// <summary>Tells a person at the helm what to press.</summary>
        public abstract string HelmKeys { get; }

        /// <summary>Writes the action that the keys now held ask for.</summary>
        public abstract void Steer(float[] action);

        /// <summary>Adds this world's lines to the dashboard.</summary>
        public abstract void Describe(StringBuilder text);

        /// <summary>1 while the first key is held, -1 while the second is.</summary>
        protected static int Held(KeyCode positive, KeyCode negative) => (Input.GetKey(positive) ? 1 : 0) - (Input.GetKey(negative) ? 1 : 0);

        /// <summary>Sets out a new episode. <see cref="Pose"/> follows.</summary>
        protected abstract void Begin();

        /// <summary>Gives every actor its present pose.</summary>
        protected abstract void Pose();

        protected Actor AddActor(Transform body) => Add(new Actor(body, null));

        protected Actor AddActor(Transform body, Color wakeColor, float wakeWidth, float wakeDecisions)
        {
            // An object can have only one, and a user may have added it.
            if (!body.TryGetComponent(out TrailRenderer wake))
            {
                wake = body.gameObject.AddComponent<TrailRenderer>();
            }

            wake.sharedMaterial = wakeMaterial;
            wake.time = wakeDecisions * agent.SecondsPerDecision;
            wake.widthMultiplier = wakeWidth;
            wake.minVertexDistance = wakeWidth;
            wake.startColor = wakeColor;
            wake.endColor = new Color(wakeColor.r, wakeColor.g, wakeColor.b, 0);
            return Add(new Actor(body, wake));
        }

        Actor Add(Actor actor)
        {
            actors.Add(actor);
            return actor;
        }

        void Awake()
        {
            if (!Application.isBatchMode)
            {
                agent.Began += OnBegan;
                agent.Stepped += Pose;
            }
        }

        void OnBegan()
        {
            actors.ForEach(actor => actor.Forget());
            Begin();
            Pose();
            HasBegun = true;
        }

        void Update()
        {
            foreach (Actor actor in actors)
            {
                actor.Show(agent.Progress);
            }
        }
    }
}
