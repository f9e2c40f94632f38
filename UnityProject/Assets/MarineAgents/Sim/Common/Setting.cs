namespace MarineAgents
{
    public enum SettingRole
    {
        /// <summary>Describes the task, and may change from one episode to the next.</summary>
        Free,

        /// <summary>A model carries it, and it may still vary in training.</summary>
        Carried,

        /// <summary>A model carries it, and it shapes observations or actions: no sampler, no curriculum.</summary>
        Fixed,
    }

    /// <summary>One row of a <see cref="SettingTable"/>.</summary>
    public sealed class Setting
    {
        internal Setting(
            int index, string name, double defaultValue, double minimum, double maximum, bool whole, SettingRole role, string help)
        {
            Index = index;
            Name = name;
            Default = defaultValue;
            Minimum = minimum;
            Maximum = maximum;
            Whole = whole;
            Role = role;
            Help = help;
        }

        public int Index { get; }

        public string Name { get; }

        public double Default { get; }

        public double Minimum { get; }

        public double Maximum { get; }

        /// <summary>Whether it takes whole numbers only.</summary>
        public bool Whole { get; }

        public SettingRole Role { get; }

        public string Help { get; }
    }
}
