"""Whatever steers: a trained policy, the baselines, a user's own. Nothing here imports torch."""

from marine_agents.pilots.baselines import BASELINES
from marine_agents.pilots.boat import Detection, Helm
from marine_agents.pilots.loading import load_pilot
from marine_agents.pilots.pilot import Decisions, Pilot
from marine_agents.sim.surface import Situation

__all__ = ["BASELINES", "Decisions", "Detection", "Helm", "Pilot", "Situation", "load_pilot"]
