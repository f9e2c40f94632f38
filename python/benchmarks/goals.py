"""What counts as having learnt, judged in the same way for every learner, on episodes that no suite uses."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from marine_agents.evaluation.underwater.metrics import Dive, tracking_metrics
from marine_agents.sim import Worlds, carried_settings

Pilot = Callable[[Worlds], NDArray[Any]]

VOYAGES = 200
DIVES = 16
_FIRST_SEED = 10**12


class Goal(NamedTuple):
    wording: str
    is_met: Callable[[Pilot, Mapping[str, Any], float], bool]
    levels: tuple[float, ...]
    """The last is the target. The others still compare learners that a cap stops short of it."""


def arrives(pilot: Pilot, trained_with: Mapping[str, Any], share: float) -> bool:
    """On at least that share of `crowded` voyages."""
    allowed_failures = round(VOYAGES * (1 - share))
    with _worlds("Usv", VOYAGES, trained_with) as worlds:
        column = worlds.spec.statistic_names.index("Outcome/Arrived")
        ended = failures = 0
        while ended < VOYAGES and failures <= allowed_failures:
            worlds.step(pilot(worlds))
            outcomes = worlds.statistics[worlds.ending != 0, column]
            ended, failures = ended + len(outcomes), failures + int((outcomes == 0).sum())
    return failures <= allowed_failures


def tracks(pilot: Pilot, trained_with: Mapping[str, Any], error_m: float) -> bool:
    """Within that mean error in sway and in heave on `auv-track`."""
    with _worlds("Auv", DIVES, trained_with) as worlds:
        while not worlds.ending.any():
            worlds.step(pilot(worlds))
        dives = [Dive.from_recording("", index, worlds.recording(index)) for index in range(DIVES)]
    errors = np.mean([tracking_metrics(dive)["mean_error_m"] for dive in dives], axis=0)
    return bool(errors[1:].max() <= error_m)


def _worlds(behavior: str, count: int, trained_with: Mapping[str, Any]) -> Worlds:
    numbers = {name: value for name, value in trained_with.items() if not isinstance(value, Mapping)}
    worlds = Worlds(behavior, count, carried_settings(behavior, numbers), auto_reset=False, record=behavior == "Auv")
    for index in range(count):
        worlds.start(index, _FIRST_SEED + index)
    return worlds


GOALS = {
    "arrivals": Goal("{:.0%} arrivals without the shield", arrives, (0.5, 0.8, 0.95)),
    "tracking": Goal("{} m tracking error", tracks, (0.05, 0.015)),
}
