"""The Sim's classical pilots, which Unity also runs behind `Heuristic()`."""

from marine_agents.pilots.pilot import Decisions, Indices, Pilot
from marine_agents.sim import Worlds

# Any course may be ordered, and no shield stands behind the pilot.
FREE_STEERING = {"order_set": 2.0, "max_order_deg": 180.0, "shield": 0.0}

BASELINES: dict[str, tuple[str, dict[str, float]]] = {
    "straight": ("Usv", {**FREE_STEERING, "heuristic": 0.0}),
    "vo": ("Usv", {**FREE_STEERING, "heuristic": 1.0}),
    "apf": ("Usv", {**FREE_STEERING, "heuristic": 2.0}),
    "lookahead": ("Usv", {**FREE_STEERING, "heuristic": 3.0}),
    "pd": ("Auv", {}),
}


class Baseline(Pilot):
    needs = ("heuristic", "shield")

    def __init__(self, name: str) -> None:
        super().__init__(name, *BASELINES[name])

    def decide(self, worlds: Worlds, running: Indices) -> Decisions:
        return Decisions(worlds.heuristic()[running])
