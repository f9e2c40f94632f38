"""POND's update, from top to bottom. Equation numbers are the paper's."""

from dataclasses import dataclass
from typing import Any

import torch
from mlagents.trainers.settings import RewardSignalType, TrainerSettings
from mlagents.trainers.torch_entities.utils import ModelUtils
from torch import Tensor

from marine_agents.trainers.cores import cores
from marine_agents.trainers.pond.networks import PondNetworks
from marine_agents.trainers.pond.settings import PondSettings
from marine_agents.trainers.segments import Segments

_ROWS_AT_ONCE = 256
_MINIBATCH_STATISTICS = (
    "Losses/Policy Loss",
    "Losses/Value Loss",
    "Policy/Entropy",
    "Policy/Approximate KL",
    "Policy/Clip Fraction",
    "Losses/RND Loss",
)


@dataclass(frozen=True)
class Targets:
    """What stays fixed through an update's epochs."""

    advantages: Tensor
    returns: Tensor
    rnd: Tensor | None
    epsilon: float
    beta: float


def generalised_advantages(
    segments: Segments, rewards: Tensor, values: Tensor, gamma: float, lambd: float, episodic: bool
) -> Tensor:
    """`values` has a row for every observation. A stream that is not episodic looks past an episode's end."""
    next_values = values[segments.following]
    if episodic:
        next_values = torch.where(segments.terminated, 0.0, next_values)
    return segments.discounted_sums(rewards + gamma * next_values - values[: len(segments)], gamma * lambd)


class PondOptimizer:
    def __init__(self, networks: PondNetworks, settings: TrainerSettings, lanes: int) -> None:
        self._networks = networks
        self._settings = settings
        self._hyper: PondSettings = settings.hyperparameters
        self._lanes = lanes
        self._ppo_weights = _trained(networks.actor, networks.critic)
        groups = [self._ppo_weights, _trained(networks.rnd)] if networks.rnd else [self._ppo_weights]
        self._weights = [weight for group in groups for weight in group]
        self._adam = torch.optim.Adam([{"params": group} for group in groups], fused=True)

    def get_modules(self) -> dict[str, Any]:
        modules = {
            "Optimizer:adam": self._adam,
            "Optimizer:critic": self._networks.critic,
            "Module:rnd": self._networks.rnd,
        }
        return {name: module for name, module in modules.items() if module is not None}

    def update(self, segments: Segments, step: int) -> dict[str, float]:
        targets, statistics = self.targets(segments, step)
        rate = self._scheduled(self._hyper.learning_rate_schedule, self._hyper.learning_rate, 1e-10, step)
        self._adam.param_groups[0]["lr"] = rate
        if self._networks.rnd:
            self._adam.param_groups[1]["lr"] = self._settings.reward_signals[RewardSignalType.RND].learning_rate
        size = self._hyper.batch_size
        measured = []
        for _ in range(self._hyper.num_epoch):
            order = torch.randperm(len(segments), device=segments.rewards.device)
            for rows in order[: len(order) // size * size].split(size):
                measured += self._descend(segments, targets, rows)
        means = torch.stack(measured).mean(0).tolist()
        return {
            **statistics,
            **dict(zip(_MINIBATCH_STATISTICS, means, strict=False)),
            "Policy/Learning Rate": rate,
            "Policy/Epsilon": targets.epsilon,
            "Policy/Beta": targets.beta,
        }

    @torch.no_grad()
    def targets(self, segments: Segments, step: int) -> tuple[Targets, dict[str, float]]:
        hyper, signals = self._hyper, self._settings.reward_signals
        values = self._values(segments)
        extrinsic = signals[RewardSignalType.EXTRINSIC]
        rewards = segments.rewards * extrinsic.strength
        streams = [generalised_advantages(segments, rewards, values[:, 0], extrinsic.gamma, hyper.lambd, episodic=True)]
        advantages = hyper.extrinsic_weight * streams[0]
        statistics, rnd_targets = {}, None
        if self._networks.rnd:
            novelty, rnd_targets = self._networks.rnd.rewards(segments)
            gamma = signals[RewardSignalType.RND].gamma
            # Were novelty to stop with the episode, it would pay the agent not to arrive.
            streams.append(generalised_advantages(segments, novelty, values[:, 1], gamma, hyper.lambd, episodic=False))
            advantages = advantages + hyper.intrinsic_weight * streams[1]  # Eq. 12
            statistics["Policy/Intrinsic Reward"] = novelty.mean()
            statistics["Policy/Rnd Value Estimate"] = values[:, 1].mean()
        returns = torch.stack(streams, 1) + values[: len(segments)]
        statistics["Policy/Extrinsic Value Estimate"] = values[:, 0].mean()
        statistics["Policy/Explained Variance"] = 1 - _variance(streams[0]) / (_variance(returns[:, 0]) + 1e-10)
        targets = Targets(
            advantages=(advantages - advantages.mean()) / (_variance(advantages).sqrt() + 1e-10),
            returns=returns,
            rnd=rnd_targets,
            epsilon=self._scheduled(hyper.epsilon_schedule, hyper.epsilon, 0.1, step),
            beta=self._scheduled(hyper.beta_schedule, hyper.beta, 1e-5, step),
        )
        return targets, {name: float(value) for name, value in statistics.items()}

    def loss(self, segments: Segments, targets: Targets, rows: Tensor) -> tuple[Tensor, Tensor]:
        """Stock PPO's loss plus the RND predictor's, and the minibatch's statistics."""
        assert segments.log_probs is not None

        def of(steps: Tensor) -> Tensor:
            return steps.index_select(0, rows)

        actions, values = self._networks([of(sensor) for sensor in segments.observations], of(segments.masks))
        log_ratio = actions.log_probs(of(segments.continuous), of(segments.discrete)) - of(segments.log_probs)
        ratio = log_ratio.exp()
        clipped = ratio.clamp(1 - targets.epsilon, 1 + targets.epsilon)
        advantages = of(targets.advantages)[:, None]
        policy_loss = -torch.min(ratio * advantages, clipped * advantages).mean()
        value_loss = torch.nn.functional.mse_loss(values, of(targets.returns))
        entropy = actions.mean_entropy()
        loss = policy_loss + 0.5 * value_loss - targets.beta * entropy
        with torch.no_grad():
            measured = [
                policy_loss,
                value_loss,
                entropy,
                (ratio - 1 - log_ratio).mean(),
                (ratio != clipped).float().mean(),
            ]
        if self._networks.rnd and targets.rnd is not None:
            measured.append(self._networks.rnd.loss(segments.observations, of(segments.following), of(targets.rnd)))
            loss = loss + measured[-1]
        return loss, torch.stack(measured).detach()

    def _descend(self, segments: Segments, targets: Targets, rows: Tensor) -> list[Tensor]:
        """One step on a minibatch, of which each lane takes a share."""

        def differentiate(share: Tensor) -> tuple[list[Tensor], Tensor]:
            loss, measured = self.loss(segments, targets, share)
            gradients = torch.autograd.grad(loss * (len(share) / len(rows)), self._weights, materialize_grads=True)
            return list(gradients), measured

        shares = cores.map(differentiate, rows.chunk(self._lanes))
        total = shares[0][0]
        for gradients, _ in shares[1:]:
            torch._foreach_add_(total, gradients)
        for weight, gradient in zip(self._weights, total, strict=True):
            # Fused Adam pairs a gradient with its weight by position in memory.
            weight.grad = gradient if gradient.stride() == weight.stride() else torch.empty_like(weight).copy_(gradient)
        if self._hyper.max_gradient_norm:
            torch.nn.utils.clip_grad_norm_(self._ppo_weights, self._hyper.max_gradient_norm, foreach=True)
        self._adam.step()
        return [measured for _, measured in shares]

    def _values(self, segments: Segments) -> Tensor:
        """Of every observation. Those that came with the decisions are not computed again."""
        known = [] if segments.values is None else [segments.values]
        start = len(segments) if known else 0

        @torch.no_grad()
        def estimate(rows: Tensor) -> list[Tensor]:
            return [
                self._networks.values([sensor.index_select(0, some) for sensor in segments.observations])
                for some in rows.split(_ROWS_AT_ONCE)
            ]

        unknown = torch.arange(start, len(segments.observations[0]), device=segments.rewards.device)
        return torch.cat(
            known + [values for lane in cores.map(estimate, unknown.chunk(self._lanes)) for values in lane]
        )

    def _scheduled(self, schedule: Any, first: float, last: float, step: int) -> float:
        return ModelUtils.DecayedValue(schedule, first, min(first, last), self._settings.max_steps).get_value(step)


def _trained(*modules: torch.nn.Module) -> list[Tensor]:
    return [weight for weight in torch.nn.ModuleList(modules).parameters() if weight.requires_grad]


def _variance(values: Tensor) -> Tensor:
    return values.var(correction=0)
