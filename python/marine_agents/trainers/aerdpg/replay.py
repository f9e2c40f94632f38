"""The replay buffer: a ring of n-step transitions."""

import math
from typing import Any, NamedTuple

import numpy as np
import psutil
import torch
from mlagents.torch_utils import default_device
from mlagents_envs.base_env import BehaviorSpec
from numpy.typing import NDArray
from torch import Tensor

from marine_agents.errors import InputError
from marine_agents.trainers.aerdpg.priorities import Priorities
from marine_agents.trainers.aerdpg.settings import AerdpgSettings, ReplayType
from marine_agents.trainers.segments import Segments, as_float, to_tensor

FIXED_SHARES = {ReplayType.UNIFORM: 0.0, ReplayType.PRIORITIZED: 1.0, ReplayType.ADAPTIVE: None}
MEMORY_SHARE = 1 / 3  # saving a checkpoint takes as much again


class Transitions(NamedTuple):
    """The value of an action is estimated as `returns + discounts * value(later)`."""

    observations: list[Tensor]
    later: list[Tensor]
    actions: Tensor
    returns: Tensor  # [rows, 1]
    discounts: Tensor  # [rows, 1]; 0 where the episode was terminated

    @classmethod
    def from_segments(cls, segments: Segments, steps: int, gamma: float, strength: float) -> "Transitions":
        """Sums up to `steps` rewards. A segment cut by a time-out bootstraps from its true last observation."""
        step = torch.arange(len(segments), device=segments.rewards.device)
        returns, discounts = segments.rewards, torch.full_like(segments.rewards, gamma)
        for _ in range(steps - 1):
            ended = segments.last[step]
            step = torch.where(ended, step, segments.following[step])
            returns = torch.where(ended, returns, returns + discounts * segments.rewards[step])
            discounts = torch.where(ended, discounts, discounts * gamma)
        sensors = [as_float(sensor) for sensor in segments.observations]
        return cls(
            [sensor[: len(segments)] for sensor in sensors],
            [sensor[segments.following[step]] for sensor in sensors],
            segments.continuous,
            (returns * strength)[:, None],
            (discounts * ~segments.terminated[step])[:, None],
        )

    @property
    def columns(self) -> list[Tensor]:
        return [*self.observations, *self.later, self.actions, self.returns, self.discounts]


class Replay:
    def __init__(self, spec: BehaviorSpec, settings: AerdpgSettings, seed: int) -> None:
        self._capacity = settings.buffer_size
        self._saved = settings.save_replay_buffer
        self._sensors = len(spec.observation_specs)
        # Half precision holds an 8-bit image to within a sixteenth of a level.
        sensors = [(s.shape, torch.float16 if len(s.shape) == 3 else torch.float32) for s in spec.observation_specs]
        layout = [*sensors, *sensors, *(((size,), torch.float32) for size in (spec.action_spec.continuous_size, 1, 1))]
        _refuse_too_large(self._capacity, sum(math.prod(shape) * dtype.itemsize for shape, dtype in layout))
        self._columns = [
            torch.empty(self._capacity, *shape, dtype=dtype, device=default_device()) for shape, dtype in layout
        ]
        self._next = 0
        self.priorities = Priorities(self._capacity, settings.priority_alpha, FIXED_SHARES[settings.replay], seed)

    def __len__(self) -> int:
        return self.priorities.count

    def add(self, transitions: Transitions) -> None:
        count = min(len(transitions.actions), self._capacity)
        slots = (self._next + np.arange(count)) % self._capacity
        rows = to_tensor(slots)
        for column, values in zip(self._columns, transitions.columns, strict=True):
            column.index_copy_(0, rows, values[-count:].to(column.dtype))
        self._next = (self._next + count) % self._capacity
        self.priorities.add(slots)

    def gather(self, slots: NDArray[np.int64]) -> Transitions:
        rows = to_tensor(slots.ravel())
        *sensors, actions, returns, discounts = (column.index_select(0, rows).float() for column in self._columns)
        return Transitions(sensors[: self._sensors], sensors[self._sensors :], actions, returns, discounts)

    def state_dict(self) -> dict[str, Any]:
        if not self._saved:
            return {}
        # A saved view would carry all of its storage, filled or not.
        columns = [c if len(self) == self._capacity else c[: len(self)].clone() for c in self._columns]
        return {"columns": columns, "next": self._next, "priorities": self.priorities.state_dict()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        if state:
            self.priorities.load_state_dict(state["priorities"])
            for column, saved in zip(self._columns, state["columns"], strict=True):
                column[: len(self)] = saved
            self._next = state["next"]


def _refuse_too_large(capacity: int, transition_bytes: int) -> None:
    fitting = int(psutil.virtual_memory().total * MEMORY_SHARE) // transition_bytes
    if capacity > fitting:
        raise InputError(
            f"buffer_size {capacity:,} needs {capacity * transition_bytes / 2**30:.1f} GiB, which is over a third of "
            f"this machine's memory. Lower it to {fitting:,} or less."
        )
