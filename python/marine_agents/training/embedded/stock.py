"""The Sim as the environment manager of ML-Agents' own loop, for trainers that take experience agent by agent."""

from typing import Any

import numpy as np
from mlagents.trainers.action_info import ActionInfo
from mlagents.trainers.env_manager import EnvironmentStep, EnvManager
from mlagents_envs.base_env import BehaviorSpec, DecisionSteps, TerminalSteps
from mlagents_envs.side_channel.stats_side_channel import StatsAggregationMethod
from numpy.typing import NDArray

from marine_agents.sim import Ending
from marine_agents.training.embedded.task import Task, sensors
from marine_agents.training.world_settings import current_parameters


class WorldsManager(EnvManager):
    def __init__(self, task: Task) -> None:
        super().__init__()
        self._task = task
        self._worlds = task.worlds(task.count, task.options.env_settings.seed)
        self._decisions = DecisionSteps.empty(task.spec)

    @property
    def training_behaviors(self) -> dict[str, BehaviorSpec]:
        return {self._task.behavior_id: self._task.spec}

    def set_env_parameters(self, config: object = None) -> None:
        self._worlds.set_parameters(current_parameters(self._task.options))

    def close(self) -> None:
        self._worlds.close()

    def _reset_env(self, config: object = None) -> list[EnvironmentStep]:
        self.set_env_parameters()
        self._worlds.reset()
        return self._observe({}, ended=np.empty(0, np.intp))

    def _step(self) -> list[EnvironmentStep]:
        chosen = self.policies[self._task.behavior_id].get_action(self._decisions, 0)
        actions = chosen.env_action
        self._worlds.step(actions.discrete if self._worlds.spec.discrete_actions else actions.continuous)
        return self._observe({self._task.behavior_id: chosen}, ended=self._worlds.ending.nonzero()[0])

    def _observe(self, chosen: dict[str, ActionInfo], ended: NDArray[np.intp]) -> list[EnvironmentStep]:
        worlds = self._worlds
        agents, no_group = np.arange(worlds.count), np.zeros(worlds.count, np.int32)
        rewards = worlds.reward.copy()
        rewards[ended] = 0
        blocked = [~worlds.mask] if worlds.spec.discrete_actions else None
        observations = [_as_in_unity(sensor) for sensor in sensors(worlds)]
        self._decisions = DecisionSteps(observations, rewards, agents, blocked, no_group, no_group)
        finals = [_as_in_unity(sensor[ended]) for sensor in sensors(worlds, final=True)]
        timed_out = worlds.ending[ended] == Ending.TRUNCATED
        endings = TerminalSteps(finals, worlds.reward[ended], timed_out, ended, no_group[ended], no_group[ended])
        statistics = {
            name: [(value, StatsAggregationMethod.AVERAGE) for value in values[~np.isnan(values)]]
            for name, values in zip(worlds.spec.statistic_names, worlds.statistics[ended].T, strict=True)
        }
        return [EnvironmentStep({self._task.behavior_id: (self._decisions, endings)}, 0, chosen, statistics)]


def _as_in_unity(sensor: NDArray[Any]) -> NDArray[np.float32]:
    if sensor.dtype == np.uint8:
        return np.divide(sensor.transpose(0, 3, 1, 2), 255, dtype=np.float32, order="C")
    return sensor.copy()
