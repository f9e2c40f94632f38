// Test doubles of UnityEngine's scene objects. A parent only shifts its children: it neither turns nor scales them.
using System;
using System.Collections.Generic;
using System.Linq;
using MarineAgents.TestDoubles;

namespace UnityEngine
{
    public class Object
    {
        public virtual string name { get; set; }

        public static T Instantiate<T>(T original, Transform parent) where T : Component =>
            EngineDouble.Clone(original.gameObject, parent).GetComponent<T>();

        public static void Destroy(Object target)
        {
        }
    }

    public sealed class GameObject : Object
    {
        public GameObject() => transform = Attach<Transform>(typeof(Transform));

        public Transform transform { get; }

        public bool activeSelf { get; set; } = true;

        public bool activeInHierarchy => activeSelf && (transform.parent?.gameObject.activeInHierarchy ?? true);

        public List<Component> Components { get; } = new List<Component>();

        public T Attach<T>(Type type) where T : Component
        {
            var component = (T)Activator.CreateInstance(type);
            component.gameObject = this;
            Components.Add(component);
            return component;
        }

        public T AddComponent<T>() where T : Component => Attach<T>(typeof(T));

        public T GetComponent<T>() => Components.OfType<T>().FirstOrDefault();

        public void SetActive(bool value)
        {
            activeSelf = value;
            EngineDouble.Wake(transform.Family);
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; set; }

        public Transform transform => gameObject.transform;

        public override string name { get => gameObject.name; set => gameObject.name = value; }

        public T GetComponent<T>() => gameObject.GetComponent<T>();

        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;

        public T[] GetComponentsInChildren<T>(bool includeInactive = false) =>
            transform.Family.Where(member => includeInactive || member.activeInHierarchy)
                .SelectMany(member => member.Components.OfType<T>()).ToArray();
    }

    public sealed class Transform : Component
    {
        readonly List<Transform> children = new List<Transform>();

        public Transform parent { get; private set; }

        public Vector3 localPosition { get; set; }

        public Vector3 localEulerAngles { get; set; }

        public Vector3 localScale { get; set; }

        public Vector3 position { get => Origin + localPosition; set => localPosition = value - Origin; }

        public Vector3 eulerAngles => localEulerAngles;

        public Vector3 forward => new Vector3(MathF.Sin(eulerAngles.y * MathF.PI / 180), 0, MathF.Cos(eulerAngles.y * MathF.PI / 180));

        public int childCount => children.Count;

        public IEnumerable<GameObject> Family => children.SelectMany(child => child.Family).Prepend(gameObject);

        Vector3 Origin => parent?.position ?? default;

        public Transform GetChild(int index) => children[index];

        public void Adopt(Transform child)
        {
            child.parent = this;
            children.Add(child);
        }
    }

    public class Behaviour : Component
    {
        public bool enabled { get; set; } = true;
    }

    public class MonoBehaviour : Behaviour
    {
    }

    public sealed class Camera : Behaviour
    {
        public float orthographicSize { get; set; }

        public Vector3 WorldToScreenPoint(Vector3 position) => new Vector3(position.x, position.z, 1);
    }

    public sealed class Light : Behaviour
    {
    }

    public sealed class MeshFilter : Component
    {
        public Mesh sharedMesh { get; set; }
    }

    public sealed class MeshRenderer : Component
    {
    }

    public sealed class TrailRenderer : Component
    {
        public Material sharedMaterial { get; set; }

        public float time { get; set; }

        public float widthMultiplier { get; set; }

        public float minVertexDistance { get; set; }

        public Color startColor { get; set; }

        public Color endColor { get; set; }

        public void Clear()
        {
        }
    }

    public sealed class Material : Object
    {
    }

    public sealed class TextAsset : Object
    {
        public string text { get; set; }
    }

    public sealed class Mesh : Object
    {
        public Rendering.IndexFormat indexFormat { get; set; }

        public Vector3[] vertices { get; private set; }

        public void Clear() => vertices = null;

        public void SetVertices(List<Vector3> inVertices) => vertices = inVertices.ToArray();

        public void SetIndices(int[] indices, MeshTopology topology, int submesh)
        {
        }
    }

    public sealed class Texture2D : Object
    {
        readonly byte[][] rowsFromBottom;

        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain) =>
            rowsFromBottom = Enumerable.Range(0, height).Select(_ => new byte[3 * width]).ToArray();

        public FilterMode filterMode { get; set; }

        /// <summary>The picture as a person or an image file has it.</summary>
        public byte[] RowsFromTop => Enumerable.Reverse(rowsFromBottom).SelectMany(row => row).ToArray();

        public void LoadRawTextureData(byte[] data)
        {
            for (int row = 0; row < rowsFromBottom.Length; row++)
            {
                Array.Copy(data, row * rowsFromBottom[row].Length, rowsFromBottom[row], 0, rowsFromBottom[row].Length);
            }
        }

        public void Apply()
        {
        }
    }
}
