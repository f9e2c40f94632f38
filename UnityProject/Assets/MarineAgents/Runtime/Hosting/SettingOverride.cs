using System;
using UnityEngine;

namespace MarineAgents.Runtime
{
    /// <summary>One world setting, as typed in the Inspector.</summary>
    [Serializable]
    public struct SettingOverride
    {
        [Tooltip("A name from environment_parameters, such as obship_count.")]
        public string name;

        [Tooltip("Its value. One outside the setting's range is refused.")]
        public float value;
    }
}
