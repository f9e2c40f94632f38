using System.Collections.Generic;

namespace MarineAgents
{
    /// <summary>The reefs within reach of a moving ship. A long shore is searched only now and then.</summary>
    public sealed class NearbyReefs
    {
        const double Slack = 0.5;

        readonly List<Reef> found = new List<Reef>(64);
        List<Reef> all;
        double reachM;
        Vec searchedAt;
        bool searched;

        public void Begin(List<Reef> reefs, double withinM)
        {
            all = reefs;
            reachM = withinM;
            searched = false;
        }

        /// <summary>Every reef within reach of the position, and perhaps some beyond.</summary>
        public List<Reef> Around(Vec position)
        {
            if (!searched || (position - searchedAt).Length > Slack * reachM)
            {
                found.Clear();
                foreach (Reef reef in all)
                {
                    if (reef.Clearance(position) < (1 + Slack) * reachM)
                    {
                        found.Add(reef);
                    }
                }

                searchedAt = position;
                searched = true;
            }

            return found;
        }
    }
}
