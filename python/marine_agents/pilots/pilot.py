"""What the episode runner asks of anything that steers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marine_agents.sim import Worlds, WorldSpec

Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Decisions:
    """One row for each world that was asked about."""

    actions: NDArray[Any]
    overruled: NDArray[np.bool_] | bool = False  # the shield forbade what the pilot would have chosen


class Pilot:
    """Steers a batch of worlds. `settings` are the world settings that it was made for."""

    worlds_at_once = 64
    needs: tuple[str, ...] = ()  # those of its settings that a user may not change, besides the fixed ones

    def __init__(self, name: str, behavior: str, settings: Mapping[str, float]) -> None:
        self.name, self.behavior, self.settings = name, behavior, dict(settings)

    def prepare(self, spec: WorldSpec) -> None:
        """Called once, with the shape of the worlds to come."""

    def begin(self, episode: str) -> None:
        """Called before each episode's first decision."""

    def decide(self, worlds: Worlds, running: Indices) -> Decisions:
        raise NotImplementedError
