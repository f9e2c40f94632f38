"""Which stored experience is replayed: uniform, prioritised and adaptive replay as one rule.

    q_i    = (|d_i| + 1e-6)^alpha                 d is the TD error; a new sample gets the largest q so far
    P(i)   = (1 - lambda) / n + lambda q_i / sum(q)
    lambda = clip(1 - m1^2 / m2, 0, 0.9)          m1, m2: running means of |d| and d^2 over the whole buffer
    w_i    = (n P(i))^-beta / its minibatch's mean

lambda is the share of the gradient's second moment that prioritising could remove.
Fixed at 0 it gives DDPG's uniform replay, and at 1 PER (Schaul et al. 2016).
"""

from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from marine_agents.trainers.aerdpg.sum_tree import SumTree

SMALLEST_ERROR = 1e-6
LARGEST_ADAPTIVE_SHARE = 0.9
MOMENT_RATE = 0.01  # for each minibatch


class Draw(NamedTuple):
    """Arrays of [minibatches, batch size]."""

    slots: NDArray[np.int64]
    likelihood: NDArray[np.float64]  # n P(i): how much likelier than under uniform replay
    weights: NDArray[np.float64]


class Priorities:
    def __init__(self, capacity: int, alpha: float, fixed_share: float | None, seed: int) -> None:
        """`fixed_share` is lambda, or None to adapt it."""
        self._tree = SumTree(capacity)
        self._alpha = alpha
        self._fixed_share = fixed_share
        self._random = np.random.default_rng(seed)
        self._largest = 1.0
        self._mean_error = self._mean_square_error = 0.0
        self.count = 0

    @property
    def share(self) -> float:
        """lambda: the share of draws that go by priority."""
        if self._fixed_share is not None:
            return self._fixed_share
        if self._mean_square_error == 0:
            return 0.0
        return min(max(1 - self._mean_error**2 / self._mean_square_error, 0.0), LARGEST_ADAPTIVE_SHARE)

    def add(self, slots: NDArray[np.int64]) -> None:
        self._tree.set(slots, self._largest)
        self.count = max(self.count, int(slots.max()) + 1)

    def draw(self, minibatches: int, batch_size: int, beta: float) -> Draw:
        share, tree = self.share, self._tree
        chance = self._random.random((minibatches, batch_size))
        slots = self._random.integers(self.count, size=chance.shape)
        by_priority = chance < share
        if share > 0:
            # Rounding can carry the very largest mass past the last slot in use.
            slots[by_priority] = np.minimum(tree.find(chance[by_priority] * (tree.total / share)), self.count - 1)
        likelihood = 1 - share + tree.weights[slots] * (share * self.count / tree.total)
        weights = likelihood**-beta
        return Draw(slots, likelihood, weights / weights.mean(axis=1, keepdims=True))

    def update(self, draw: Draw, td_errors: NDArray[np.floating[Any]]) -> None:
        errors = np.abs(td_errors, dtype=np.float64)
        priorities = (errors.ravel() + SMALLEST_ERROR) ** self._alpha
        self._tree.set(draw.slots.ravel(), priorities)
        self._largest = max(self._largest, float(priorities.max()))
        # Dividing by the likelihood undoes the draw's bias, so the moments describe the buffer and not the sample.
        unbiased = errors / draw.likelihood
        rate = 1 - (1 - MOMENT_RATE) ** len(errors)
        self._mean_error += rate * (float(unbiased.mean()) - self._mean_error)
        self._mean_square_error += rate * (float((unbiased * errors).mean()) - self._mean_square_error)

    def state_dict(self) -> dict[str, Any]:
        return {
            "priorities": torch.from_numpy(self._tree.weights[: self.count].copy()),
            "largest": self._largest,
            "moments": [self._mean_error, self._mean_square_error],
            "random": self._random.bit_generator.state,
        }

    def load_state_dict(self, state: dict[str, Any]) -> None:
        priorities = state["priorities"].cpu().numpy()
        self.count = len(priorities)
        self._tree.set(np.arange(self.count), priorities)
        self._largest = state["largest"]
        self._mean_error, self._mean_square_error = state["moments"]
        self._random.bit_generator.state = state["random"]
