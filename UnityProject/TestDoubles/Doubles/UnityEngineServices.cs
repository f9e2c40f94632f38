// Test doubles of UnityEngine's static services. Members that Unity lacks are there for the harness.
using System.Collections.Generic;

namespace UnityEngine
{
    public static class Application
    {
        public static bool isBatchMode { get; set; }

        public static int? ExitCode { get; private set; }

        public static void Quit(int exitCode) => ExitCode = exitCode;
    }

    public static class Time
    {
        public static float fixedDeltaTime => 0.02f;

        public static float fixedTime { get; set; }

        public static float time => fixedTime;
    }

    public static class Random
    {
        static int next;

        public static void InitState(int seed) => next = seed;

        /// <summary>Counts up from the seed, so that a test knows what was drawn.</summary>
        public static int Range(int minInclusive, int maxExclusive) => next++;
    }

    public static class Debug
    {
        public static List<string> Lines { get; } = new List<string>();

        public static void Log(object message) => Lines.Add(message.ToString());

        public static void LogError(object message, Object context) => Log(message);
    }

    public static class Input
    {
        public static HashSet<KeyCode> Held { get; } = new HashSet<KeyCode>();

        public static HashSet<KeyCode> JustPressed { get; } = new HashSet<KeyCode>();

        public static bool GetKey(KeyCode key) => Held.Contains(key);

        public static bool GetKeyDown(KeyCode key) => JustPressed.Contains(key);
    }

    public static class ImageConversion
    {
        /// <summary>The pixels that the PNG would decode to.</summary>
        public static byte[] EncodeToPNG(Texture2D texture) => texture.RowsFromTop;
    }

    public static class Screen
    {
        public static int width => 1280;

        public static int height => 720;
    }

    public sealed class Event
    {
        public static Event current { get; } = new Event();

        public EventType type => EventType.Repaint;
    }

    public sealed class GUIContent
    {
        public GUIContent(string text) => this.text = text;

        public string text { get; }
    }

    public sealed class GUIStyle
    {
        public GUIStyle(GUIStyle other)
        {
        }

        public TextAnchor alignment { get; set; }

        public bool richText { get; set; }

        public int fontSize { get; set; }

        public Vector2 CalcSize(GUIContent content) => default;
    }

    public sealed class GUISkin
    {
        public GUIStyle box { get; } = new GUIStyle(null);
    }

    public static class GUI
    {
        public static GUISkin skin { get; } = new GUISkin();

        public static List<string> Texts { get; } = new List<string>();

        public static Texture2D Picture { get; private set; }

        public static void Box(Rect position, GUIContent content, GUIStyle style) => Texts.Add(content.text);

        public static void DrawTexture(Rect position, Texture2D image) => Picture = image;
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public string path { get; set; }

        public bool isDirty { get; set; }
    }

    public static class SceneManager
    {
        public static Scene Active { get; set; }

        public static Scene GetActiveScene() => Active;
    }
}
