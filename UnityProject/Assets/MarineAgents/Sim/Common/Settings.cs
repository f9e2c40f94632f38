using System;

namespace MarineAgents
{
    /// <summary>One world's values for a <see cref="SettingTable"/>.</summary>
    public sealed class Settings
    {
        readonly double[] values;

        public Settings(SettingTable table)
        {
            Table = table;
            values = new double[table.Rows.Count];
            foreach (Setting setting in table.Rows)
            {
                values[setting.Index] = setting.Default;
            }
        }

        public SettingTable Table { get; }

        /// <summary>A sampler may draw anything, so a value is brought into range and rounded to the setting's kind.</summary>
        public double this[Setting setting]
        {
            get => values[setting.Index];
            set
            {
                if (double.IsNaN(value))
                {
                    throw new ArgumentException($"{setting.Name} must be a number.");
                }

                double inRange = Math.Clamp(value, setting.Minimum, setting.Maximum);

                // Parameters reach Unity as floats. Keeping a float's seven digits gives both hosts the same value.
                values[setting.Index] = setting.Whole ? Math.Floor(inRange + 0.5) : (double)(decimal)(float)inRange;
            }
        }

        public int Whole(Setting setting) => (int)values[setting.Index];

        public bool IsOn(Setting setting) => values[setting.Index] != 0;
    }
}
