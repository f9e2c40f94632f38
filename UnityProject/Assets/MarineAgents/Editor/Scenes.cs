using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace MarineAgents.Editor
{
    /// <summary>The project's scenes. A fresh clone would open on an empty one, so this opens the USV's.</summary>
    public static class Scenes
    {
        public const string Usv = "Assets/MarineAgents/Scenes/Usv.unity";
        public const string Auv = "Assets/MarineAgents/Scenes/Auv.unity";

        const string StartedKey = "MarineAgents.Started";

        [InitializeOnLoadMethod]
        static void OnScriptsLoaded()
        {
            if (!Application.isBatchMode && !SessionState.GetBool(StartedKey, false))
            {
                // Assets may still be importing now.
                EditorApplication.delayCall += OpenInPlaceOfEmptyScene;
            }
        }

        static void OpenInPlaceOfEmptyScene()
        {
            SessionState.SetBool(StartedKey, true);
            Scene open = SceneManager.GetActiveScene();
            if (string.IsNullOrEmpty(open.path) && !open.isDirty)
            {
                EditorSceneManager.OpenScene(Usv);
            }
        }
    }
}
