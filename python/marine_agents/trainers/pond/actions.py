"""The policy's distribution over continuous and discrete actions, from the layers of ML-Agents' ActionModel."""

import math

import torch
from mlagents.trainers.torch_entities.action_model import ActionModel
from torch import Tensor

_BLOCKED_LOGIT = -1e8
_SIGMAS_IN_RANGE = 3  # ML-Agents clips a sample here, and scales it to -1..1
_LOG_SQRT_TAU = 0.5 * math.log(math.tau)


class ActionDistribution:
    def __init__(self, model: ActionModel, encoding: Tensor, masks: Tensor) -> None:
        self._none = encoding.new_empty((len(encoding), 0))
        self._gaussian = model._continuous_distribution
        self._mean = self._gaussian.mu(encoding) if self._gaussian else self._none
        self._branches: list[Tensor] = []
        if categorical := model._discrete_distribution:
            self._branches = [
                torch.where(allowed, layer(encoding), _BLOCKED_LOGIT).log_softmax(1)
                for layer, allowed in zip(categorical.branches, masks.split(categorical.act_sizes, 1), strict=True)
            ]

    def decide(self, generator: torch.Generator | None, deterministic: bool) -> tuple[Tensor, ...]:
        """The fields of a Decision, up to its log probabilities."""
        continuous = applied = self._mean
        if self._gaussian:
            if not deterministic:
                noise = torch.empty_like(continuous).normal_(generator=generator)
                continuous = continuous + noise * self._gaussian.log_sigma.exp()
            applied = (continuous / _SIGMAS_IN_RANGE).clamp(-1, 1)
        choices = [
            (branch if deterministic else branch + _gumbel_noise(branch, generator)).argmax(1, keepdim=True)
            for branch in self._branches
        ]
        discrete = _side_by_side(choices) if choices else self._none.long()
        return continuous, discrete, applied, self.log_probs(continuous, discrete)

    def log_probs(self, continuous: Tensor, discrete: Tensor) -> Tensor:
        """A column for each continuous action and each branch: ML-Agents clips their ratios one by one."""
        columns = [branch.gather(1, discrete[:, index : index + 1]) for index, branch in enumerate(self._branches)]
        if self._gaussian:
            log_sigma = self._gaussian.log_sigma
            columns.insert(0, -0.5 * ((continuous - self._mean) / log_sigma.exp()) ** 2 - log_sigma - _LOG_SQRT_TAU)
        return _side_by_side(columns)

    def mean_entropy(self) -> Tensor:
        """As in ML-Agents, branches are summed and continuous actions averaged."""
        parts = [(branch.exp() * branch).sum() / -len(branch) for branch in self._branches]
        if self._gaussian:
            parts.append(self._gaussian.log_sigma.mean() + (0.5 + _LOG_SQRT_TAU))
        return sum(parts[1:], parts[0])


def _gumbel_noise(like: Tensor, generator: torch.Generator | None) -> Tensor:
    """Adding this and taking the largest samples a categorical. It is bounded, so a blocked action never wins."""
    return torch.empty_like(like).uniform_(1e-20, 1 - 1e-7, generator=generator).log_().neg_().log_().neg_()


def _side_by_side(columns: list[Tensor]) -> Tensor:
    return columns[0] if len(columns) == 1 else torch.cat(columns, 1)
