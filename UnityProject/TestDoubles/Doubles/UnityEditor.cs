// Test doubles of UnityEditor.
using System;
using System.Collections.Generic;
using System.IO;
using UnityEditor.Build.Reporting;
using UnityEngine.SceneManagement;

namespace UnityEditor
{
    public enum BuildTarget { StandaloneLinux64, StandaloneOSX, StandaloneWindows64 }

    public enum BuildTargetGroup { Standalone }

    public enum BuildOptions { None }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName)
        {
        }
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class InitializeOnLoadMethodAttribute : Attribute
    {
    }

    public static class EditorApplication
    {
        public static bool isPlaying { get; set; } = true;

        public static Action delayCall { get; set; }
    }

    public static class SessionState
    {
        static readonly Dictionary<string, bool> Values = new Dictionary<string, bool>();

        public static bool GetBool(string key, bool defaultValue) => Values.GetValueOrDefault(key, defaultValue);

        public static void SetBool(string key, bool value) => Values[key] = value;
    }

    public static class AssetDatabase
    {
        /// <summary>The harness names each asset by its path.</summary>
        public static string GetAssetPath(UnityEngine.Object assetObject) => assetObject.name;
    }

    public static class EditorUserBuildSettings
    {
        public static BuildTarget activeBuildTarget { get; set; }
    }

    public static class BuildPipeline
    {
        /// <summary>This editor lacks the module for macOS.</summary>
        public static bool IsBuildTargetSupported(BuildTargetGroup buildTargetGroup, BuildTarget target) => target != BuildTarget.StandaloneOSX;

        /// <summary>Writes the scenes' paths where the player would be.</summary>
        public static BuildReport BuildPlayer(string[] levels, string locationPathName, BuildTarget target, BuildOptions options)
        {
            Directory.CreateDirectory(Path.GetDirectoryName(locationPathName));
            File.WriteAllLines(locationPathName, levels);
            BuildResult result = Array.TrueForAll(levels, File.Exists) ? BuildResult.Succeeded : BuildResult.Failed;
            return new BuildReport { summary = new BuildSummary { result = result } };
        }
    }
}

namespace UnityEditor.Build
{
    public sealed class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message)
        {
        }
    }
}

namespace UnityEditor.Build.Reporting
{
    public enum BuildResult { Succeeded, Failed }

    public struct BuildSummary
    {
        public BuildResult result { get; set; }
    }

    public sealed class BuildReport
    {
        public BuildSummary summary { get; set; }
    }
}

namespace UnityEditor.SceneManagement
{
    public static class EditorSceneManager
    {
        public static Scene OpenScene(string scenePath) => SceneManager.Active = new Scene { path = scenePath };
    }
}
