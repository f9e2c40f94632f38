"""Experience in batches: the one form in which both hosts feed our trainers."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from mlagents.torch_utils import default_device
from torch import Tensor


class Decision(NamedTuple):
    """What a trainer chose for N agents, with C continuous actions and B discrete branches. Either may be 0."""

    continuous: Tensor
    """[N, C], as the trainer wants them back."""
    discrete: Tensor
    """[N, B], int64."""
    applied: Tensor
    """[N, C] in -1..1: the continuous actions that the environment gets."""
    log_probs: Tensor | None = None
    """[N, C + B]."""
    values: Tensor | None = None
    """[N, reward streams], if they came at no cost. Only the embedded loop hands them back."""


@dataclass(frozen=True)
class Segments:
    """S steps in any order, chained into segments: runs of one agent's steps within one episode."""

    observations: list[Tensor]
    """One tensor for each sensor. Rows 0..S-1 were acted on; later rows are final observations.
    Images are either uint8 [rows, H, W, C] or float32 [rows, C, H, W] in 0..1."""
    following: Tensor
    """[S], int64: the row of the observation that each step led to. It is the next step unless `last`."""
    last: Tensor
    """[S], bool: the step ends its segment, at the time horizon or with its episode."""
    terminated: Tensor
    """[S], bool: the episode ended here for good. A time-out is `last` but not `terminated`."""
    rewards: Tensor
    masks: Tensor
    """[S, discrete actions of all branches], bool: True where an action was allowed."""
    continuous: Tensor
    discrete: Tensor
    log_probs: Tensor | None = None
    values: Tensor | None = None

    def __len__(self) -> int:
        return len(self.rewards)

    def discounted_sums(self, terms: Tensor, discount: float) -> Tensor:
        """For each step, terms[step] + discount * terms[next step] + ..., to the end of its segment."""
        ahead = torch.where(self.last, 0, self.following)
        weights = torch.where(self.last, 0.0, discount)
        # Each pass doubles the number of steps summed.
        while weights.any():
            terms = terms + weights * terms[ahead]
            weights = weights * weights[ahead]
            ahead = ahead[ahead]
        return terms


def to_tensor(values: Any, dtype: Any = None) -> Tensor:
    """On the training device. On the CPU it shares the memory of an array."""
    return torch.from_numpy(np.asarray(values, dtype)).to(default_device())


def as_float(observation: Tensor) -> Tensor:
    """An observation as ML-Agents' networks read it."""
    return observation.permute(0, 3, 1, 2) / 255 if observation.dtype == torch.uint8 else observation
