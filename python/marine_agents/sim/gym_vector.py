"""Many worlds as one Gymnasium vector environment, stepped by a single call into the Sim."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from marine_agents.sim.gym_worlds import GymWorlds, Info, Observation
from marine_agents.sim.settings import Parameter
from marine_agents.sim.worlds import Ending

_ALL = slice(None)


class _WorldsEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """Gives what Gymnasium's SyncVectorEnv would give over the single environments, in each `autoreset_mode`."""

    behavior: ClassVar[str]

    def __init__(
        self,
        num_envs: int,
        scenarios: str | Sequence[str] = (),
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **settings: Parameter,
    ) -> None:
        self._mode = AutoresetMode(autoreset_mode)
        self._worlds = GymWorlds(self.behavior, num_envs, settings, scenarios)
        self._generators = [seeding.np_random()[0] for _ in range(num_envs)]
        self._idle = np.ones(num_envs, np.bool_)
        self.metadata = {"autoreset_mode": self._mode, "render_modes": ["rgb_array"], "render_fps": 10}
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space, self.single_action_space = self._worlds.spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """World i takes `seed + i`. The option `reset_mask` chooses the worlds."""
        options = dict(options or {})
        chosen = np.reshape(options.pop("reset_mask", np.ones(self.num_envs, np.bool_)), self.num_envs)
        seeds = range(seed, seed + self.num_envs) if isinstance(seed, int) else seed
        for index in np.flatnonzero(chosen).tolist():
            if seeds is not None and seeds[index] is not None:
                self._generators[index] = seeding.np_random(seeds[index])[0]
            self._worlds.begin(index, self._generators[index], options)
            self._idle[index] = False
        return self._worlds.observation(_ALL), self._masks(chosen)

    def step(self, actions: Any) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        worlds = self._worlds
        if self._mode is AutoresetMode.DISABLED and self._idle.any():
            raise ResetNeeded("Some worlds have ended. Call reset(options={'reset_mask': ...}) first.")
        worlds.step(actions)
        rewards, endings = worlds.reward.astype(np.float64), worlds.ending.copy()
        ended = endings != Ending.RUNNING
        info = self._statistics(ended)
        if self._mode is AutoresetMode.SAME_STEP:
            restarting = ended
            info = self._final(ended, info)
        else:
            restarting, self._idle = self._idle, ended
        for index in np.flatnonzero(restarting).tolist():
            worlds.begin(index, self._generators[index], {})
        info |= self._masks(np.ones(self.num_envs, np.bool_))
        return worlds.observation(_ALL), rewards, endings == Ending.TERMINATED, endings == Ending.TRUNCATED, info

    def heuristic(self) -> NDArray[Any]:
        """The actions of the Sim's own pilot."""
        return self._worlds.heuristic()

    def set_parameters(self, **settings: Parameter) -> None:
        """Changes settings from each world's next episode, as for a curriculum."""
        self._worlds.set_parameters(settings)

    def render(self) -> Any:
        return tuple(self._worlds.chart.copy()) if self.render_mode and self._worlds.spec.chart_pixels else None

    def close_extras(self, **_: Any) -> None:
        self._worlds.close()

    def _masks(self, present: NDArray[np.bool_]) -> Info:
        if not self._worlds.spec.discrete_actions:
            return {}
        return {"action_mask": (self._worlds.mask & present[:, None]).astype(np.int8), "_action_mask": present}

    def _statistics(self, ended: NDArray[np.bool_]) -> Info:
        if not ended.any():
            return {}
        columns = np.where(ended, self._worlds.statistics.T, 0)
        statistics: Info = {}
        for name, column in zip(self._worlds.spec.statistic_names, columns, strict=True):
            statistics[name], statistics[f"_{name}"] = column, ended.copy()
        return {"statistics": statistics, "_statistics": ended.copy()}

    def _final(self, ended: NDArray[np.bool_], statistics: Info) -> Info:
        if not ended.any():
            return {}
        observations = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(ended).tolist():
            observations[index] = self._worlds.observation(index)
        final_info = statistics | self._masks(ended.copy())
        return {"final_obs": observations, "_final_obs": ended, "final_info": final_info, "_final_info": ended.copy()}


class UsvVectorEnv(_WorldsEnv):
    """`num_envs` of UsvEnv, whose docstring is the specification."""

    behavior = "Usv"


class AuvVectorEnv(_WorldsEnv):
    """`num_envs` of AuvEnv, whose docstring is the specification."""

    behavior = "Auv"
