using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Rendering;

namespace MarineAgents.Runtime
{
    /// <summary>Any number of separate lines as one mesh, in its renderer's material.</summary>
    [RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
    public sealed class LineDrawing : MonoBehaviour
    {
        Mesh mesh;

        /// <param name="ends">Two points for each line.</param>
        public void Draw(List<Vector3> ends)
        {
            if (mesh == null)
            {
                mesh = new Mesh { indexFormat = IndexFormat.UInt32 };
                GetComponent<MeshFilter>().sharedMesh = mesh;
            }

            mesh.Clear();
            mesh.SetVertices(ends);
            mesh.SetIndices(Enumerable.Range(0, ends.Count).ToArray(), MeshTopology.Lines, 0);
        }
    }
}
