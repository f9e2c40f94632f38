using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.Json.Nodes;
using UnityEngine;
using Object = UnityEngine.Object;

namespace MarineAgents.TestDoubles
{
    /// <summary>
    /// Builds a scene of test doubles from a saved scene's records. Where Unity would pass over a wrong field name or a
    /// reference of the wrong type in silence, this throws.
    /// </summary>
    sealed class SceneLoader
    {
        readonly Dictionary<string, Object> objects = new Dictionary<string, Object>();
        readonly JsonNode assets;

        /// <param name="records">By fileID: the fields, and under "class" the name of the class or script.</param>
        /// <param name="assets">By GUID: the asset's path.</param>
        public SceneLoader(JsonObject records, JsonNode assets)
        {
            this.assets = assets;
            foreach ((string id, JsonNode record) in records.Where(pair => (string)pair.Value["class"] == nameof(GameObject)))
            {
                var owner = new GameObject { name = (string)record["m_Name"], activeSelf = (string)record["m_IsActive"] == "1" };
                objects[id] = owner;
                foreach (string componentId in record["m_Component"].AsArray().Select(entry => (string)entry["component"]["fileID"]))
                {
                    Type type = typeof(EngineDouble).Assembly.GetExportedTypes().Single(type => type.Name == (string)records[componentId]["class"]);
                    objects[componentId] = type == typeof(Transform) ? owner.transform : owner.Attach<Component>(type);
                }
            }

            foreach ((string id, Object loaded) in objects.Where(pair => pair.Value is Component))
            {
                Load((Component)loaded, records[id].AsObject());
            }

            Roots = objects.Values.OfType<Transform>().Where(transform => transform.parent == null).ToArray();
        }

        public Transform[] Roots { get; }

        static float Number(JsonNode saved) => float.Parse((string)saved, CultureInfo.InvariantCulture);

        static void Require(bool holds, string complaint)
        {
            if (!holds)
            {
                throw new InvalidDataException(complaint);
            }
        }

        void Load(Component component, JsonObject record)
        {
            if (component is Transform transform)
            {
                transform.localPosition = (Vector3)Read(typeof(Vector3), record["m_LocalPosition"]);
                transform.localScale = (Vector3)Read(typeof(Vector3), record["m_LocalScale"]);
                double halfYaw = Math.Atan2(Number(record["m_LocalRotation"]["y"]), Number(record["m_LocalRotation"]["w"]));
                transform.localEulerAngles = new Vector3(0, (float)(halfYaw * 360 / Math.PI), 0);
                Array.ForEach((Transform[])Read(typeof(Transform[]), record["m_Children"]), transform.Adopt);
            }
            else if (component is Behaviour behaviour)
            {
                behaviour.enabled = (string)record["m_Enabled"] == "1";
            }

            if (component is MonoBehaviour)
            {
                Fill(component, record["fields"].AsObject());
                foreach (Type needed in component.GetType().GetCustomAttribute<RequireComponent>()?.Types ?? Type.EmptyTypes)
                {
                    Require(component.gameObject.Components.Exists(needed.IsInstanceOfType), $"{component.name} lacks a {needed.Name}.");
                }
            }
        }

        object Fill(object target, JsonObject saved)
        {
            FieldInfo[] fields = EngineDouble.SerializedFields(target.GetType()).ToArray();
            var unmatched = new HashSet<string>(saved.Select(pair => pair.Key));
            unmatched.SymmetricExceptWith(fields.Select(field => field.Name));
            Require(unmatched.Count == 0, $"{target.GetType().Name} and the scene differ in {string.Join(", ", unmatched)}.");
            foreach (FieldInfo field in fields)
            {
                field.SetValue(target, Read(field.FieldType, saved[field.Name]));
                if (field.DeclaringType.Namespace == "MarineAgents.Runtime")
                {
                    Require(field.IsDefined(typeof(TooltipAttribute)), $"{field.Name} has no tooltip.");
                }

                if (field.GetCustomAttribute<RangeAttribute>() is RangeAttribute range)
                {
                    Require(Number(saved[field.Name]) >= range.min && Number(saved[field.Name]) <= range.max, $"{field.Name} is out of range.");
                }
            }

            return target;
        }

        object Read(Type type, JsonNode saved)
        {
            if (type.IsArray)
            {
                // An empty array of numbers is saved as no text at all.
                object[] items = saved is JsonArray list ? list.Select(item => Read(type.GetElementType(), item)).ToArray() : Array.Empty<object>();
                var array = Array.CreateInstance(type.GetElementType(), items.Length);
                items.CopyTo(array, 0);
                return array;
            }

            return typeof(Object).IsAssignableFrom(type) ? Resolve(type, saved)
                : saved is JsonObject fields ? Fill(Activator.CreateInstance(type), fields)
                : type.IsEnum ? Enum.Parse(type, (string)saved)
                : type == typeof(bool) ? (string)saved == "1"
                : Convert.ChangeType((string)saved, type, CultureInfo.InvariantCulture);
        }

        Object Resolve(Type type, JsonNode reference)
        {
            if (reference["guid"] == null)
            {
                return (string)reference["fileID"] == "0" ? null : objects[(string)reference["fileID"]];
            }

            string path = (string)assets[(string)reference["guid"]];
            return Path.GetExtension(path) switch
            {
                ".txt" => new TextAsset { name = Path.GetFileNameWithoutExtension(path), text = File.ReadAllText(path) },
                ".onnx" => new Unity.InferenceEngine.ModelAsset { name = path },
                ".mat" => new Material(),
                _ => throw new InvalidDataException($"{path} is no {type.Name}."),
            };
        }
    }
}
