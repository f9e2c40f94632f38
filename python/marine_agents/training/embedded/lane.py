"""A share of the worlds, which one thread steps through a whole rollout without waiting for another."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch
from mlagents.torch_utils import default_device
from numpy.typing import NDArray
from torch import Tensor

from marine_agents.sim import Worlds
from marine_agents.trainers.saver import diverged
from marine_agents.trainers.segment_trainer import SegmentTrainer
from marine_agents.trainers.segments import Decision, to_tensor
from marine_agents.training.embedded.task import sensors


@dataclass
class Rollout:
    """Arrays are [ticks, worlds]. Finals and episodes are in the order of those arrays' cells."""

    rewards: NDArray[np.float32]
    endings: NDArray[np.uint8]
    masks: list[Tensor] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    finals: list[list[NDArray[Any]]] = field(default_factory=list)
    """The observations that followed each ending and the last tick."""
    episodes: list[NDArray[np.float64]] = field(default_factory=list)
    """For each that ended: its return, its length and the Sim's statistics."""


class Lane:
    def __init__(self, worlds: Worlds, seed: int) -> None:
        self.worlds = worlds
        self._generator = torch.Generator(default_device()).manual_seed(seed)
        self._returns, self._lengths = self._tallies = np.zeros((2, worlds.count))

    @torch.no_grad()
    def roll_out(self, trainer: SegmentTrainer, observations: list[Tensor]) -> Rollout:
        """Fills `observations`, which are [ticks, worlds, ...] for each sensor."""
        worlds, shape = self.worlds, observations[0].shape[:2]
        rollout = Rollout(np.empty(shape, np.float32), np.empty(shape, np.uint8))
        seen = [torch.from_numpy(sensor) for sensor in sensors(worlds)]
        for tick in range(shape[0]):
            rollout.masks.append(to_tensor(worlds.mask.copy()))
            present = [rows[tick].copy_(sensor) for rows, sensor in zip(observations, seen, strict=True)]
            decision = trainer.decide(present, rollout.masks[tick], self._generator)
            actions = (decision.discrete if worlds.spec.discrete_actions else decision.applied).cpu().numpy()
            if np.isnan(actions).any():
                raise diverged("An action", trainer.get_step)
            worlds.step(actions)
            rollout.decisions.append(decision)
            rollout.rewards[tick], rollout.endings[tick] = worlds.reward, worlds.ending
            self._returns += worlds.reward
            self._lengths += 1
            ended = worlds.ending.nonzero()[0]
            finals = [sensor[ended] for sensor in sensors(worlds, final=True)]
            if tick == shape[0] - 1:
                finals = [
                    _replaced(sensor, ended, final) for sensor, final in zip(sensors(worlds), finals, strict=True)
                ]
            rollout.finals.append(finals)
            if len(ended):
                rollout.episodes.append(np.hstack([self._tallies[:, ended].T, worlds.statistics[ended]]))
                self._tallies[:, ended] = 0
        return rollout

    def restart(self, seed: int | None = None) -> None:
        self.worlds.reset(seed)
        self._tallies[:] = 0
        if seed is not None:
            self._generator.manual_seed(seed)

    def state_dict(self) -> dict[str, Any]:
        return {
            "worlds": torch.frombuffer(bytearray(self.worlds.save_state()), dtype=torch.uint8),
            "generator": self._generator.get_state(),
            "tallies": torch.from_numpy(self._tallies),
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.worlds.load_state(state["worlds"].numpy().tobytes())
        self._generator.set_state(state["generator"])
        self._tallies[:] = state["tallies"].numpy()


def _replaced(array: NDArray[Any], rows: NDArray[np.intp], values: NDArray[Any]) -> NDArray[Any]:
    copy = array.copy()
    copy[rows] = values
    return copy
