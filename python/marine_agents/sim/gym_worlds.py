"""Worlds in Gymnasium's terms: what the single and the vectorised environments share."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import Space, spaces
from numpy.typing import NDArray

from marine_agents.errors import InputError
from marine_agents.sim.settings import Parameter
from marine_agents.sim.worlds import MAX_SEED, Worlds

Observation = NDArray[np.float32] | dict[str, NDArray[Any]]
Info = dict[str, Any]

# Far above the seeds that people give `marine evaluate`, so that no one trains on a suite by accident.
_FIRST_DRAWN_SEED = 2**62
_OPTIONS = ("episode_seed", "scenario")


class GymWorlds(Worlds):
    def __init__(
        self, behavior: str, count: int, settings: Mapping[str, Parameter], scenarios: str | Sequence[str]
    ) -> None:
        texts = [scenarios] if isinstance(scenarios, str) else scenarios
        super().__init__(behavior, count, settings, scenarios=texts, auto_reset=False)

    def spaces(self) -> tuple[Space[Any], Space[Any]]:
        """The observation space and the action space of one world."""
        largest = float(np.finfo(np.float32).max)
        observation: Space[Any] = spaces.Box(-largest, largest, (self.spec.vector_size,), np.float32)
        if self.spec.chart_pixels:
            observation = spaces.Dict(chart=spaces.Box(0, 255, self.chart.shape[1:], np.uint8), vector=observation)
        if self.spec.discrete_actions:
            return observation, spaces.Discrete(self.spec.discrete_actions)
        return observation, spaces.Box(-1, 1, (self.spec.continuous_actions,), np.float32)

    def begin(self, index: int, generator: np.random.Generator, options: Mapping[str, Any]) -> None:
        for name in options.keys() - _OPTIONS:
            raise InputError(f"'{name}' is not an option of reset. Its options are {' and '.join(_OPTIONS)}.")
        drawn = int(generator.integers(_FIRST_DRAWN_SEED, MAX_SEED))
        self.start(index, options.get("episode_seed", drawn), options.get("scenario"))

    def observation(self, index: int | slice) -> Observation:
        vector = self.vector[index].copy()
        return {"chart": self.chart[index].copy(), "vector": vector} if self.spec.chart_pixels else vector

    def info(self, index: int) -> Info:
        info: Info = {"action_mask": self.mask[index].astype(np.int8)} if self.spec.discrete_actions else {}
        if self.ending[index]:
            info["statistics"] = dict(zip(self.spec.statistic_names, self.statistics[index].tolist(), strict=True))
        return info
