using UnityEngine;

namespace MarineAgents.Runtime
{
    /// <summary>A ship that is placed by hand. It starts where it stands, and holds the course on which it points.</summary>
    public sealed class PlacedShip : MonoBehaviour
    {
        [SerializeField]
        [Range(0, 3)]
        [Tooltip("Its speed as a multiple of the USV's. It applies when the Area's Traffic uses the scene's layout.")]
        float speedRatio = 0.8f;

        public float SpeedRatio => speedRatio;
    }
}
