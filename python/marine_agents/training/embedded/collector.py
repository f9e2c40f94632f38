"""Gathers a rollout from all worlds as Segments, with no Python for each agent."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import torch
from mlagents.torch_utils import default_device
from numpy.typing import NDArray
from torch import Tensor

from marine_agents.sim import Ending
from marine_agents.trainers.cores import cores
from marine_agents.trainers.segment_trainer import SegmentTrainer
from marine_agents.trainers.segments import Decision, Segments, to_tensor
from marine_agents.training.embedded.lane import Lane, Rollout
from marine_agents.training.embedded.task import sensors


class Collector:
    """Rows run lane by lane, within a lane tick by tick, and within a tick world by world."""

    def __init__(self, lanes: list[Lane], trainer: SegmentTrainer) -> None:
        self._lanes, self._trainer = lanes, trainer
        counts = [lane.worlds.count for lane in lanes]
        ticks = trainer.rollout_ticks(sum(counts))
        self._steps = ticks * sum(counts)
        # Room for a final observation after every step. Pages that are never written cost nothing.
        self._observations = [
            torch.from_numpy(sensor).new_empty((2 * self._steps, *sensor.shape[1:]), device=default_device())
            for sensor in sensors(lanes[0].worlds)
        ]
        shares = [rows[: self._steps].split([ticks * count for count in counts]) for rows in self._observations]
        self._shares = [[share[lane].unflatten(0, (ticks, -1)) for share in shares] for lane in range(len(lanes))]
        tick = np.concatenate([np.arange(1, ticks + 1).repeat(count) for count in counts])
        self._last_tick = tick == ticks
        self._at_horizon = tick % trainer.trainer_settings.time_horizon == 0
        self._next_row = np.arange(self._steps) + np.repeat(counts, np.multiply(counts, ticks))

    def collect(self) -> tuple[Segments, list[NDArray[np.float64]]]:
        """Also returns the episodes that ended, as `Rollout.episodes` has them."""
        rollouts = cores.map(self._roll_out, range(len(self._lanes)))
        endings = _cells(rollout.endings for rollout in rollouts)
        has_final = (endings != Ending.RUNNING) | self._last_tick
        rows = self._steps + int(has_final.sum())
        following = self._next_row.copy()
        following[has_final] = np.arange(self._steps, rows)
        finals = zip(*(final for rollout in rollouts for final in rollout.finals), strict=True)
        for observations, sensor in zip(self._observations, finals, strict=True):
            observations[self._steps : rows] = torch.from_numpy(np.concatenate(sensor))
        decisions = [decision for rollout in rollouts for decision in rollout.decisions]
        segments = Segments(
            observations=[observations[:rows] for observations in self._observations],
            following=to_tensor(following, np.int64),
            last=to_tensor(has_final | self._at_horizon),
            terminated=to_tensor(endings == Ending.TERMINATED),
            rewards=to_tensor(_cells(rollout.rewards for rollout in rollouts)),
            masks=torch.cat([masks for rollout in rollouts for masks in rollout.masks]),
            continuous=torch.cat([decision.continuous for decision in decisions]),
            discrete=torch.cat([decision.discrete for decision in decisions]),
            log_probs=_if_given(decisions, "log_probs"),
            values=_if_given(decisions, "values"),
        )
        return segments, [episodes for rollout in rollouts for episodes in rollout.episodes]

    def _roll_out(self, lane: int) -> Rollout:
        return self._lanes[lane].roll_out(self._trainer, self._shares[lane])


def _cells(arrays: Iterable[NDArray[Any]]) -> NDArray[Any]:
    return np.concatenate([tick for array in arrays for tick in array])


def _if_given(decisions: list[Decision], name: str) -> Tensor | None:
    return None if getattr(decisions[0], name) is None else torch.cat([getattr(each, name) for each in decisions])
