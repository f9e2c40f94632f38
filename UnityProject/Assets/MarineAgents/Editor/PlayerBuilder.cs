using System.IO;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;

namespace MarineAgents.Editor
{
    /// <summary>Builds one player for each scene. A player runs headless when its trainer passes --no-graphics.</summary>
    public static class PlayerBuilder
    {
        /// <summary>Also what <c>marine unity-build</c> runs. It reads the lines that begin "Built player:".</summary>
        [MenuItem("Marine Agents/Build Players")]
        public static void BuildAll()
        {
            BuildTarget target = EditorUserBuildSettings.activeBuildTarget;
            (string system, string extension) = target switch
            {
                BuildTarget.StandaloneLinux64 => ("linux", "x86_64"),
                BuildTarget.StandaloneOSX => ("macos", "app"),
                BuildTarget.StandaloneWindows64 => ("windows", "exe"),
                _ => throw new BuildFailedException($"ML-Agents cannot train on {target}. Switch the platform to Linux, macOS or Windows."),
            };
            if (!BuildPipeline.IsBuildTargetSupported(BuildTargetGroup.Standalone, target))
            {
                throw new BuildFailedException($"This editor cannot build for {system}. Add that Build Support (Mono) module in Unity Hub.");
            }

            foreach (string scene in new[] { Scenes.Usv, Scenes.Auv })
            {
                string name = Path.GetFileNameWithoutExtension(scene);
                string player = Path.GetFullPath(Path.Combine("Builds", system, name, $"{name}.{extension}"));
                BuildReport report = BuildPipeline.BuildPlayer(new[] { scene }, player, target, BuildOptions.None);
                if (report.summary.result != BuildResult.Succeeded)
                {
                    throw new BuildFailedException($"{scene} did not build. The errors above say why.");
                }

                Debug.Log($"Built player: {player}");
            }
        }
    }
}
