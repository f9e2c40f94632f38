using System.Collections.Generic;

namespace MarineAgents
{
    /// <summary>A world's <c>environment_parameters</c>: the one place for their names, defaults and ranges.</summary>
    public sealed class SettingTable
    {
        readonly List<Setting> rows = new List<Setting>();

        public IReadOnlyList<Setting> Rows => rows;

        public Setting Real(
            string name, double defaultValue, double minimum, double maximum, string help, SettingRole role = SettingRole.Free) =>
            Add(new Setting(rows.Count, name, defaultValue, minimum, maximum, false, role, help));

        public Setting Whole(
            string name, int defaultValue, int minimum, int maximum, string help, SettingRole role = SettingRole.Free) =>
            Add(new Setting(rows.Count, name, defaultValue, minimum, maximum, true, role, help));

        /// <returns>The setting, or null when the table has none of that name.</returns>
        public Setting Find(string name) => rows.Find(row => row.Name == name);

        Setting Add(Setting setting)
        {
            rows.Add(setting);
            return setting;
        }
    }
}
