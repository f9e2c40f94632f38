// Test doubles of UnityEngine's values, enumerations and attributes.
using System;

namespace UnityEngine
{
    public enum TextureFormat { RGB24 }

    public enum FilterMode { Point }

    public enum MeshTopology { Lines }

    public enum TextAnchor { UpperLeft }

    public enum EventType { Repaint }

    public enum KeyCode { C, H, LeftArrow, RightArrow, UpArrow, DownArrow }

    public struct Vector2
    {
        public float x, y;
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 one => new Vector3(1, 1, 1);

        public static Vector3 up => new Vector3(0, 1, 0);

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);

        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;

        public static Vector3 operator *(Vector3 a, float scale) => new Vector3(a.x * scale, a.y * scale, a.z * scale);

        public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => a + (b - a) * Mathf.Clamp01(t);
    }

    public struct Color
    {
        public float r, g, b, a;

        public Color(float r, float g, float b, float a) => (this.r, this.g, this.b, this.a) = (r, g, b, a);

        public static Color red => new Color(1, 0, 0, 1);

        public static Color yellow => new Color(1, 1, 0, 1);
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height)
        {
        }
    }

    public static class Mathf
    {
        public static float Clamp01(float value) => Math.Clamp(value, 0, 1);

        public static float Sqrt(float value) => MathF.Sqrt(value);

        public static int CeilToInt(float value) => (int)Math.Ceiling(value);

        public static int Max(int a, int b) => Math.Max(a, b);

        public static float LerpAngle(float a, float b, float t) => a + MathF.IEEERemainder(b - a, 360) * Clamp01(t);
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeField : Attribute
    {
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip)
        {
        }
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class RangeAttribute : Attribute
    {
        public readonly float min, max;

        public RangeAttribute(float min, float max) => (this.min, this.max) = (min, max);
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class MinAttribute : Attribute
    {
        public readonly float min;

        public MinAttribute(float min) => this.min = min;
    }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class RequireComponent : Attribute
    {
        public RequireComponent(Type first, Type second) => Types = new[] { first, second };

        public Type[] Types { get; }
    }
}

namespace UnityEngine.Rendering
{
    public enum IndexFormat { UInt32 }
}
