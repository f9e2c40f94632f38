using Unity.MLAgents;
using UnityEngine;

namespace MarineAgents.Runtime
{
    /// <summary>
    /// Clones the area until there are as many as the trainer's <c>num_areas</c>. ML-Agents' own replicator stacks
    /// areas upward, which would lift them off the sea.
    /// </summary>
    public sealed class TrainingAreas : MonoBehaviour
    {
        [SerializeField]
        [Tooltip("The object that holds one agent and everything in its world.")]
        Transform area;

        [SerializeField]
        [Range(1, 1000)]
        [Tooltip("The distance between areas. It only changes the picture, because worlds never meet.")]
        float spacing = 150;

        void Start()
        {
            int count = Academy.Instance.IsCommunicatorOn ? Academy.Instance.NumAreas : 1;
            int columns = Mathf.CeilToInt(Mathf.Sqrt(count));
            for (int index = 1; index < count; index++)
            {
                Transform clone = Instantiate(area, area.parent);
                clone.name = $"{area.name} {index + 1}";
                clone.localPosition = area.localPosition + new Vector3(index % columns, 0, index / columns) * spacing;
                foreach (Camera clonedCamera in clone.GetComponentsInChildren<Camera>())
                {
                    clonedCamera.enabled = false;
                }
            }
        }
    }
}
