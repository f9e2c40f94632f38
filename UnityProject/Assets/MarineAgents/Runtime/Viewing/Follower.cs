using UnityEngine;

namespace MarineAgents.Runtime
{
    /// <summary>Keeps the offset from its target that it has in the scene, without turning with it.</summary>
    public sealed class Follower : MonoBehaviour
    {
        [SerializeField]
        [Tooltip("What to stay with.")]
        Transform target;

        Vector3 offset;

        void Awake() => offset = transform.position - target.position;

        void LateUpdate() => transform.position = target.position + offset;
    }
}
