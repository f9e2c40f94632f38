"""POND's update, from top to bottom. Equation numbers are the paper's."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import torch
from mlagents.trainers.settings import RewardSignalType, TrainerSettings
from mlagents.trainers.torch_entities.utils import ModelUtils
from torch import Tensor

from marine_agents.trainers.adam import Adam
from marine_agents.trainers.cores import cores
from marine_agents.trainers.pond.networks import PondNetworks
from marine_agents.trainers.pond.settings import PondSettings
from marine_agents.trainers.recorded import Recorded
from marine_agents.trainers.segments import Segments

_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class Targets:
    """What stays fixed through an update's epochs."""

    advantages: Tensor
    returns: Tensor
    rnd: Tensor | None
    epsilon: Tensor
    beta: Tensor


class Measured(NamedTuple):
    policy_loss: Tensor
    value_loss: Tensor
    entropy: Tensor
    log_ratios: Tensor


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
        self._adam = Adam(torch.nn.ModuleList([networks.actor, networks.critic]).parameters(), self._hyper.momentum)
        self._rnd_adam = Adam(networks.rnd.parameters() if networks.rnd else [])
        self._recorded_gradients = Recorded(self._share_gradients, networks)
        self._recorded_rnd_gradients = Recorded(self._rnd_gradients, networks)

    def get_modules(self) -> dict[str, Any]:
        rnd = {"Module:rnd": self._networks.rnd, "Optimizer:rnd": self._rnd_adam} if self._networks.rnd else {}
        return {"Optimizer:adam": self._adam, "Optimizer:critic": self._networks.critic, **rnd}

    def update(self, segments: Segments, step: int) -> dict[str, float]:
        hyper = self._hyper
        targets, statistics = self.targets(segments, step)
        rate = self._scheduled(hyper.learning_rate_schedule, hyper.learning_rate, 1e-10, step)
        measured: list[Measured] = []
        rnd_losses: list[Tensor] = []
        for _ in range(hyper.num_epoch):
            # Drawn on the CPU, whose generator the checkpoint holds.
            order = torch.randperm(len(segments), device="cpu").to(segments.rewards.device)
            for rows in order[: len(order) // hyper.batch_size * hyper.batch_size].split(hyper.batch_size):
                gradients = self.gradients(segments, targets, rows, measured)
                jobs = [partial(self._descend, gradients, rate)]
                if targets.rnd is not None:
                    jobs.append(partial(self._distil, segments, targets.rnd, rows, rnd_losses))
                cores.map(lambda job: job(), jobs, together=self._lanes > 1)
        policy_losses, value_losses, entropies, log_ratios = zip(*measured, strict=True)
        ratios = torch.cat(log_ratios).exp()
        averaged = {
            "Losses/Policy Loss": torch.stack(policy_losses),
            "Losses/Value Loss": torch.stack(value_losses),
            "Policy/Entropy": torch.stack(entropies),
            "Policy/Approximate KL": ratios - 1 - torch.cat(log_ratios),
            "Policy/Clip Fraction": ((ratios - 1).abs() > targets.epsilon).float(),
            **({"Losses/RND Loss": torch.stack(rnd_losses)} if rnd_losses else {}),
        }
        return {
            **statistics,
            **{name: float(values.mean()) for name, values in averaged.items()},
            "Policy/Learning Rate": rate,
            "Policy/Epsilon": float(targets.epsilon),
            "Policy/Beta": float(targets.beta),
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
            epsilon=returns.new_tensor(self._scheduled(hyper.epsilon_schedule, hyper.epsilon, 0.1, step)),
            beta=returns.new_tensor(self._scheduled(hyper.beta_schedule, hyper.beta, 1e-5, step)),
        )
        return targets, {name: float(value) for name, value in statistics.items()}

    def _share_gradients(self, rows: Tensor, epsilon: Tensor, beta: Tensor, *columns: Tensor) -> list[Tensor]:
        """What is Measured, and then these rows' part of the gradient of stock PPO's loss."""
        masks, continuous, discrete, old_log_probs, advantages, returns, *observations = (
            column.index_select(0, rows) for column in columns
        )
        actions, values = self._networks(observations, masks)
        log_ratio = actions.log_probs(continuous, discrete) - old_log_probs
        ratio = log_ratio.exp()
        clipped = ratio.clamp(1 - epsilon, 1 + epsilon)
        policy_loss = -torch.min(ratio * advantages, clipped * advantages).mean()
        value_loss = torch.nn.functional.mse_loss(values, returns)
        entropy = actions.mean_entropy()
        loss = policy_loss + 0.5 * value_loss - beta * entropy
        measured = [part.detach() for part in Measured(policy_loss, value_loss, entropy, log_ratio)]
        return measured + self._adam.gradients(loss * (len(rows) / self._hyper.batch_size))

    def gradients(
        self, segments: Segments, targets: Targets, rows: Tensor, measured: list[Measured]
    ) -> list[list[Tensor]]:
        """Each lane takes a share of the minibatch. Their gradients add up to that of the whole."""
        assert segments.log_probs is not None
        steps = segments.masks, segments.continuous, segments.discrete, segments.log_probs
        columns = *steps, targets.advantages[:, None], targets.returns, *segments.observations
        shares = cores.map(
            lambda share: self._recorded_gradients(share, targets.epsilon, targets.beta, *columns),
            rows.chunk(self._lanes),
        )
        measured += [Measured(*share[: len(Measured._fields)]) for share in shares]
        return [list(share[len(Measured._fields) :]) for share in shares]

    @torch.inference_mode()
    def _descend(self, shares: list[list[Tensor]], rate: float) -> None:
        total = shares[0]
        for gradients in shares[1:]:
            torch._foreach_add_(total, gradients)
        if limit := self._hyper.max_gradient_norm:
            norm = torch.stack(torch._foreach_norm(total)).norm()
            torch._foreach_mul_(total, (limit / norm).clamp(max=1))
        self._adam.step(total, rate)

    def _distil(self, segments: Segments, targets: Tensor, rows: Tensor, losses: list[Tensor]) -> None:
        loss, *gradients = self._recorded_rnd_gradients(rows, segments.following, targets, *segments.observations)
        rate = self._settings.reward_signals[RewardSignalType.RND].learning_rate
        self._rnd_adam.step(gradients, rate)
        losses.append(loss)

    def _rnd_gradients(self, rows: Tensor, following: Tensor, targets: Tensor, *observations: Tensor) -> list[Tensor]:
        """The loss, and then its gradient."""
        assert self._networks.rnd
        loss = self._networks.rnd.loss(list(observations), following[rows], targets.index_select(0, rows))
        return [loss.detach(), *self._rnd_adam.gradients(loss)]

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


def _variance(values: Tensor) -> Tensor:
    return values.var(correction=0)
