using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.Json;
using System.Text.Json.Nodes;
using Unity.MLAgents;
using Unity.MLAgents.Actuators;
using UnityEditor;
using UnityEngine;

namespace MarineAgents.TestDoubles
{
    /// <summary>
    /// Runs Runtime/ and Editor/ on the test doubles. With Unity's own arguments it acts as a batch-mode editor.
    /// Without them it plays a scene, for a test that sends and reads one line of JSON at a time.
    /// </summary>
    static class Program
    {
        static readonly JsonSerializerOptions Json = new JsonSerializerOptions
        {
            PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower,
            NumberHandling = System.Text.Json.Serialization.JsonNumberHandling.AllowNamedFloatingPointLiterals,
        };

        static IEnumerable<GameObject> Everything => EngineDouble.Roots.SelectMany(root => root.Family);

        static int Main(string[] arguments)
        {
            // Unity runs in its user's culture, so the tests take one with a decimal comma.
            var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            (culture.NumberFormat.NumberDecimalSeparator, culture.NumberFormat.NumberGroupSeparator) = (",", ".");
            CultureInfo.CurrentCulture = culture;
            return arguments.Length > 0 ? ExecuteMethod(name => arguments[Array.IndexOf(arguments, name) + 1]) : Play(Receive());
        }

        static int ExecuteMethod(Func<string, string> option)
        {
            Directory.SetCurrentDirectory(option("-projectPath"));
            EditorUserBuildSettings.activeBuildTarget = option("-buildTarget") switch
            {
                "Linux64" => BuildTarget.StandaloneLinux64,
                "Win64" => BuildTarget.StandaloneWindows64,
                _ => BuildTarget.StandaloneOSX,
            };
            string method = option("-executeMethod");
            try
            {
                typeof(EngineDouble).Assembly.GetType(Path.ChangeExtension(method, null)).GetMethod(method.Split('.')[^1]).Invoke(null, null);
                return 0;
            }
            catch (TargetInvocationException failure)
            {
                Debug.Log(failure.InnerException);
                return 1;
            }
            finally
            {
                File.WriteAllLines(option("-logFile"), Debug.Lines);
            }
        }

        static int Play(JsonNode start)
        {
            EngineDouble.Roots.AddRange(new SceneLoader(start["records"].AsObject(), start["assets"]).Roots);
            Application.isBatchMode = (bool)start["headless"];
            Academy.Connect = academy => Connect(academy, start["trainer"]);
            Inspect();
            EngineDouble.Wake(Everything);
            for (JsonNode order = Receive(); order != null; order = Receive())
            {
                Input.Held.Clear();
                Input.Held.UnionWith(order["keys"].Deserialize<string[]>().Select(Enum.Parse<KeyCode>));
                Input.JustPressed.UnionWith(Input.Held);
                for (int frame = 0; frame < (int)order["frames"] && Application.ExitCode == null; frame++)
                {
                    EngineDouble.Frame();
                }

                Show();
            }

            // Unity ends the Academy first, and a script that asks for it then makes another.
            Academy.Dispose();
            EngineDouble.SendToAll("OnDisable");
            EngineDouble.SendToAll("OnDestroy");
            return Academy.IsInitialized ? 1 : 0;
        }

        /// <summary>What the Inspector asks of an agent before Play.</summary>
        static void Inspect()
        {
            Agent agent = Everything.SelectMany(owner => owner.Components).OfType<Agent>().Single();
            try
            {
                ActionSpec actions = agent.GetComponent<ActuatorComponent>().ActionSpec;
                IEnumerable<int[]> shapes = agent.CreateSensors().Select(sensor => sensor.GetObservationSpec().Shape);
                Send(new { shapes, actions.BranchSizes, actions.NumContinuousActions, Connected = Academy.IsInitialized, Opened = OpenEditor() });
            }
            catch (ArgumentException refusal)
            {
                Send(new { Refusal = refusal.Message });
            }
        }

        /// <returns>The scene that a fresh editor comes to show.</returns>
        static string OpenEditor()
        {
            foreach (MethodInfo method in typeof(EngineDouble).Assembly.GetTypes().SelectMany(type => type.GetRuntimeMethods())
                .Where(method => method.IsDefined(typeof(InitializeOnLoadMethodAttribute))))
            {
                method.Invoke(null, null);
            }

            EditorApplication.delayCall?.Invoke();
            return UnityEngine.SceneManagement.SceneManager.GetActiveScene().path;
        }

        static void Connect(Academy academy, JsonNode trainer)
        {
            academy.Decide = infos =>
            {
                Send(new { infos });
                JsonNode answer = Receive();
                SetParameters(academy, answer["parameters"]);
                return answer["actions"].Deserialize<float[][]>();
            };
            if (trainer != null)
            {
                (academy.IsCommunicatorOn, academy.NumAreas) = (true, (int)trainer["areas"]);
                UnityEngine.Random.InitState((int)trainer["seed"]);
                SetParameters(academy, trainer["parameters"]);
            }
        }

        static void SetParameters(Academy academy, JsonNode parameters)
        {
            foreach ((string name, JsonNode draws) in parameters.AsObject())
            {
                academy.EnvironmentParameters.Draws[name] = draws.Deserialize<Queue<float>>();
            }
        }

        static void Show()
        {
            GUI.Texts.Clear();
            EngineDouble.SendToAll("OnGUI");
            Send(new
            {
                Objects = Everything.Where(owner => owner.activeInHierarchy).Select(owner => new
                {
                    owner.name,
                    Parent = owner.transform.parent?.name,
                    Position = Numbers(owner.transform.position),
                    Heading = owner.transform.localEulerAngles.y,
                    Scale = owner.transform.localScale.x,
                    Films = owner.GetComponent<Camera>()?.enabled,
                    HasWake = owner.GetComponent<TrailRenderer>()?.sharedMaterial != null,
                    Lines = owner.GetComponent<MeshFilter>()?.sharedMesh?.vertices.Select(Numbers),
                }),
                GUI.Texts,
                Inset = GUI.Picture?.RowsFromTop,
                Log = Debug.Lines,
                Statistics = Academy.Instance.StatsRecorder.Added,
                Application.ExitCode,
            });
        }

        static float[] Numbers(Vector3 point) => new[] { point.x, point.y, point.z };

        static void Send(object message) => Console.WriteLine(JsonSerializer.Serialize(message, Json));

        static JsonNode Receive() => Console.ReadLine() is string line ? JsonNode.Parse(line) : null;
    }
}
