using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Unity.MLAgents;
using UnityEngine;

namespace MarineAgents.TestDoubles
{
    /// <summary>A test double of Unity's player loop and of its cloning. Each frame has one fixed update.</summary>
    public static class EngineDouble
    {
        const BindingFlags OwnMembers = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        static readonly List<MonoBehaviour> Running = new List<MonoBehaviour>();
        static readonly HashSet<MonoBehaviour> Awoken = new HashSet<MonoBehaviour>();
        static readonly HashSet<MonoBehaviour> Started = new HashSet<MonoBehaviour>();
        static readonly Dictionary<(Type, string), MethodInfo> Messages = new Dictionary<(Type, string), MethodInfo>();

        public static List<Transform> Roots { get; } = new List<Transform>();

        /// <summary>Sends Awake, OnEnable and OnDisable as they are due. Agents go first, by their execution order.</summary>
        public static void Wake(IEnumerable<GameObject> objects)
        {
            foreach (MonoBehaviour script in objects.SelectMany(owner => owner.Components.OfType<MonoBehaviour>()).OrderBy(script => !(script is Agent)).ToArray())
            {
                bool active = script.gameObject.activeInHierarchy;
                if (active && Awoken.Add(script))
                {
                    Send(script, "Awake");
                }

                if (active && script.enabled && !Running.Contains(script))
                {
                    Running.Add(script);
                    Send(script, "OnEnable");
                }
                else if (!active && Running.Remove(script))
                {
                    Send(script, "OnDisable");
                }
            }
        }

        public static void Frame()
        {
            Array.ForEach(Running.Where(Started.Add).ToArray(), script => Send(script, "Start"));
            Time.fixedTime += Time.fixedDeltaTime;
            Academy.Instance.EnvironmentStep();
            SendToAll("Update");
            SendToAll("LateUpdate");
            Input.JustPressed.Clear();
        }

        public static void SendToAll(string message) => Array.ForEach(Running.ToArray(), script => Send(script, message));

        /// <summary>The fields that Unity saves, shows and clones.</summary>
        public static IEnumerable<FieldInfo> SerializedFields(Type type) =>
            Lineage(type).SelectMany(level => level.GetFields(OwnMembers))
                .Where(field => !field.IsInitOnly && (field.IsPublic || field.IsDefined(typeof(SerializeField))));

        public static GameObject Clone(GameObject original, Transform parent)
        {
            var clones = new Dictionary<object, Component>();
            foreach (GameObject member in original.transform.Family.ToArray())
            {
                var clone = new GameObject { name = member.name, activeSelf = member.activeSelf };
                (member == original ? parent : (Transform)clones[member.transform.parent])?.Adopt(clone.transform);
                clone.transform.localPosition = member.transform.localPosition;
                clone.transform.localEulerAngles = member.transform.localEulerAngles;
                clone.transform.localScale = member.transform.localScale;
                foreach (Component component in member.Components)
                {
                    clones[component] = component is Transform ? clone.transform : clone.Attach<Component>(component.GetType());
                    if (component is Behaviour behaviour)
                    {
                        ((Behaviour)clones[component]).enabled = behaviour.enabled;
                    }
                }
            }

            foreach ((object component, Component clone) in clones)
            {
                foreach (FieldInfo field in SerializedFields(component.GetType()))
                {
                    object value = field.GetValue(component);
                    field.SetValue(clone, value is Component inScene ? clones.GetValueOrDefault(inScene, inScene) : value);
                }
            }

            Component top = clones[original.transform];
            if (parent == null)
            {
                Roots.Add(top.transform);
            }

            Wake(top.transform.Family);
            return top.gameObject;
        }

        static IEnumerable<Type> Lineage(Type type) => type == null ? Enumerable.Empty<Type>() : Lineage(type.BaseType).Prepend(type);

        static void Send(MonoBehaviour script, string message)
        {
            (Type type, string) key = (script.GetType(), message);
            if (!Messages.TryGetValue(key, out MethodInfo method))
            {
                Messages[key] = method = Lineage(key.type).Select(level => level.GetMethod(message, OwnMembers)).FirstOrDefault(found => found != null);
            }

            method?.Invoke(script, null);
        }
    }
}
