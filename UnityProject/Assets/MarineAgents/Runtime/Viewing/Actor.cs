using UnityEngine;

namespace MarineAgents.Runtime
{
    /// <summary>A scene object that stands for something in the world, drawn between its last two poses.</summary>
    public sealed class Actor
    {
        readonly TrailRenderer wake;
        Vector3 from, to;
        float fromHeading, toHeading;

        public Actor(Transform body, TrailRenderer wake)
        {
            Body = body;
            this.wake = wake;
        }

        public Transform Body { get; }

        /// <summary>Written beside it on the screen, unless null.</summary>
        public string Label { get; set; }

        public bool Visible { get; private set; }

        /// <summary>Sets the pose after a step. What was hidden appears there at once, without a wake.</summary>
        public void MoveTo(Vector3 position, float headingDeg)
        {
            (from, fromHeading) = Visible ? (to, toHeading) : (position, headingDeg);
            (to, toHeading) = (position, headingDeg);
            if (!Visible)
            {
                Visible = true;
                Show(1);
                Body.gameObject.SetActive(true);
                if (wake != null)
                {
                    wake.Clear();
                }
            }
        }

        public void Hide()
        {
            Forget();
            Body.gameObject.SetActive(false);
        }

        /// <summary>Makes the next move a jump. The object stays active, as the one that carries the agent must.</summary>
        public void Forget()
        {
            Visible = false;
            Label = null;
        }

        public void Show(float progress)
        {
            if (Visible)
            {
                Body.localPosition = Vector3.Lerp(from, to, progress);
                Body.localEulerAngles = new Vector3(0, Mathf.LerpAngle(fromHeading, toHeading, progress), 0);
            }
        }
    }
}
