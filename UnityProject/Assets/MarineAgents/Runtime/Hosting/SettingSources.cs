using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Unity.MLAgents;

namespace MarineAgents.Runtime
{
    /// <summary>Fills a world's settings from a model, the Inspector or a trainer, and refuses what does not fit.</summary>
    public static class SettingSources
    {
        const string ModelFormat = "marine-model 1";

        /// <param name="settings">What to fill.</param>
        /// <param name="behavior">The scene's behavior.</param>
        /// <param name="text">The file that <c>marine export --to-unity</c> writes beside a model.</param>
        public static void ApplyModel(Settings settings, string behavior, string text)
        {
            string[] lines = Lines(text);
            if (lines.Length < 2 || lines[0] != ModelFormat || lines[1] != $"behavior {behavior}")
            {
                throw new ArgumentException(
                    $"Model Settings must begin '{ModelFormat}, behavior {behavior}', not '{string.Join(", ", lines.Take(2))}'. "
                    + "Install a model with `marine export RUN --to-unity`.");
            }

            foreach (string line in lines.Skip(2))
            {
                string[] words = line.Split(' ');
                if (words.Length != 2 || !double.TryParse(words[1], NumberStyles.Float, CultureInfo.InvariantCulture, out double value))
                {
                    throw new ArgumentException($"Model Settings: '{line}' is not a name and a number.");
                }

                Set(settings, Find(settings, words[0], "Model Settings"), value, "Model Settings");
            }
        }

        /// <summary>An ONNX file holds its settings as plain text, so this needs no parser.</summary>
        public static bool ModelCarries(string onnxPath, string text) =>
            File.ReadAllText(onnxPath).Contains(string.Join("\n", Lines(text)) + "\n");

        public static void ApplyOverrides(Settings settings, IEnumerable<SettingOverride> overrides, bool hasModel)
        {
            foreach (SettingOverride typed in overrides.Where(typed => !string.IsNullOrWhiteSpace(typed.name)))
            {
                Setting setting = Find(settings, typed.name.Trim().ToLowerInvariant(), "Overrides");
                if (hasModel && setting.Role == SettingRole.Fixed && typed.value != (float)settings[setting])
                {
                    throw new ArgumentException(
                        $"Overrides: the model was trained with {setting.Name} {settings[setting]}, and works with no other.");
                }

                Set(settings, setting, typed.value, "Overrides");
            }
        }

        /// <summary>Reads each parameter once, because a sampler draws anew at every read.</summary>
        public static void ApplyTrainer(Settings settings, EnvironmentParameters parameters, bool worldExists)
        {
            foreach (string name in parameters.Keys())
            {
                Setting setting = Find(settings, name, "environment_parameters");
                double before = settings[setting];
                settings[setting] = parameters.GetWithDefault(name, 0);
                if (worldExists && setting.Role == SettingRole.Fixed && settings[setting] != before)
                {
                    throw new ArgumentException(
                        $"environment_parameters: {name} shapes the observations or actions, so it takes no sampler or curriculum.");
                }
            }
        }

        static string[] Lines(string text) => text.Split('\n', '\r').Select(line => line.Trim()).Where(line => line.Length > 0).ToArray();

        static Setting Find(Settings settings, string name, string source) =>
            settings.Table.Find(name) ?? throw new ArgumentException(
                $"{source}: '{name}' is not a setting of this world. "
                + $"Its settings are {string.Join(", ", settings.Table.Rows.Select(row => row.Name))}.");

        static void Set(Settings settings, Setting setting, double value, string source)
        {
            // The Inspector holds floats, in which a limit such as 0.1 lies a little outside itself.
            bool inRange = (float)value >= (float)setting.Minimum && (float)value <= (float)setting.Maximum;
            if (!inRange || (setting.Whole && value != Math.Floor(value)))
            {
                throw new ArgumentException(
                    $"{source}: {setting.Name} must be a {(setting.Whole ? "whole " : "")}number "
                    + $"from {setting.Minimum} to {setting.Maximum}, not {(float)value}.");
            }

            settings[setting] = value;
        }
    }
}
