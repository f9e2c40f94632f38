"""AERDPG's update: DDPG (Lillicrap et al. 2016) on minibatches drawn by the adaptive replay rule."""

import math
from typing import Any

import torch
from mlagents.trainers.settings import ScheduleType
from torch import Tensor

from marine_agents.trainers.aerdpg.actor import Actor
from marine_agents.trainers.aerdpg.mlp import Mlp, MlpAdam
from marine_agents.trainers.aerdpg.replay import Replay
from marine_agents.trainers.aerdpg.settings import AerdpgSettings
from marine_agents.trainers.segments import to_tensor

LEAST_RATE_SHARE = 0.01  # where a linear schedule ends
VALUE_LOSS = "Losses/Value Loss"


class AerdpgOptimizer:
    """Updates come in rounds that share one draw from the replay and one pass of the target networks."""

    def __init__(self, actor: Actor, replay: Replay, settings: AerdpgSettings) -> None:
        self.actor, self.replay, self.settings = actor, replay, settings
        self.learning_actor = actor.network.copy()
        self.critic = Mlp([actor.feature_size + actor.action_size, *actor.network.sizes[1:-1], 1])
        self.target_critic = self.critic.copy()
        self.actor_adam, self.critic_adam = MlpAdam(self.learning_actor), MlpAdam(self.critic)
        # Only images and lists of entities have an encoder to train. The critic's loss trains it, as in DrQ.
        encoder_weights = [weight for weight in actor.encoder.parameters() if weight.requires_grad]
        self.encoder_adam = torch.optim.Adam(encoder_weights) if encoder_weights else None
        self._updates_owed = 0.0

    def update(self, new_steps: int, progress: float) -> dict[str, float]:
        """Makes the updates that `new_steps` earn. `progress` goes from 0 to 1 over the run."""
        settings = self.settings
        linear = settings.learning_rate_schedule == ScheduleType.LINEAR
        rate_share = max(1 - progress, LEAST_RATE_SHARE) if linear else 1.0
        beta = settings.priority_beta + (1 - settings.priority_beta) * progress
        self._updates_owed += new_steps / settings.steps_per_update
        rounds = []
        with torch.inference_mode(self.encoder_adam is None):
            while updates := self._round_size():
                rounds.append(self._round(updates, rate_share, beta))
                self._updates_owed -= updates
                if not math.isfinite(rounds[-1][VALUE_LOSS]):
                    break
        if not rounds:
            return {}
        return {
            **{name: sum(figures[name] for figures in rounds) / len(rounds) for name in rounds[0]},
            "Policy/Learning Rate": settings.learning_rate * rate_share,
            "Replay/Lambda": self.replay.priorities.share,
        }

    def _round_size(self) -> int:
        size = min(int(self._updates_owed), 1 if self.encoder_adam else self.settings.updates_per_draw)
        interval = self.settings.target_copy_interval
        return min(size, interval - self.critic_adam.steps % interval) if interval else size

    def _round(self, updates: int, rate_share: float, beta: float) -> dict[str, float]:
        settings, actor, size = self.settings, self.actor, self.settings.batch_size
        draw = self.replay.priorities.draw(updates, size, beta)
        batch = self.replay.gather(draw.slots)
        with torch.no_grad():
            later = actor.features(batch.later)
            later_values = self.target_critic.activations(torch.cat([later, actor.act(actor.network, later)[0]], 1))[-1]
            targets = torch.addcmul(batch.returns, batch.discounts, later_values)
        features = actor.features(batch.observations)
        inputs = torch.cat([features.detach(), batch.actions], 1)
        weights = to_tensor(draw.weights.reshape(-1, 1) / size, "float32")
        rate = settings.learning_rate * rate_share

        td_errors = []
        for rows, target, weight in zip(inputs.split(size), targets.split(size), weights.split(size), strict=True):
            activations = self.critic.activations(rows)
            td_errors.append(activations[-1] - target)
            gradient = td_errors[-1] * weight  # of mean(w d^2) / 2
            if self.encoder_adam:
                feature_gradient = self.critic.input_gradient(activations, gradient, slice(actor.feature_size))
                _descend(self.encoder_adam, features, feature_gradient, rate)
            self.critic_adam.descend(activations, gradient, rate)
            if self.critic_adam.steps % settings.actor_update_interval == 0:
                self._improve_actor(rows[:, : actor.feature_size], settings.actor_learning_rate * rate_share)

        self._move_targets(updates)
        self.actor_adam.forget_tiny_moments()
        self.critic_adam.forget_tiny_moments()
        errors = torch.cat(td_errors)
        loss = float((errors.square() * weights).sum()) / updates
        if math.isfinite(loss):
            self.replay.priorities.update(draw, errors.view(updates, size).cpu().numpy())
        return {VALUE_LOSS: loss, "Policy/Extrinsic Value Estimate": float((targets * weights).sum()) / updates}

    def _improve_actor(self, features: Tensor, rate: float) -> None:
        """The deterministic policy gradient: descends -mean Q(s, actor(s))."""
        actions, activations = self.actor.act(self.learning_actor, features)
        values = self.critic.activations(torch.cat([features, actions], 1))
        gradient = torch.full_like(values[-1], -1 / self.settings.batch_size)
        gradient = self.critic.input_gradient(values, gradient, slice(self.actor.feature_size, None))
        self.actor_adam.descend(activations, self.actor.output_gradient(actions, gradient), rate)

    def _move_targets(self, updates: int) -> None:
        if interval := self.settings.target_copy_interval:
            share = float(self.critic_adam.steps % interval == 0)
        else:
            share = 1 - (1 - self.settings.tau) ** updates
        self.actor.network.flat.lerp_(self.learning_actor.flat, share)
        self.target_critic.flat.lerp_(self.critic.flat, share)

    def get_modules(self) -> dict[str, Any]:
        modules = {
            "Optimizer:actor": self.learning_actor,
            "Optimizer:critic": self.critic,
            "Optimizer:target_critic": self.target_critic,
            "Optimizer:actor_adam": self.actor_adam,
            "Optimizer:critic_adam": self.critic_adam,
            "Optimizer:encoder_adam": self.encoder_adam,
            "Optimizer:replay": self.replay,
            "Optimizer:schedule": self,
        }
        return {name: module for name, module in modules.items() if module is not None}

    def state_dict(self) -> dict[str, Any]:
        return {"updates_owed": self._updates_owed}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self._updates_owed = state["updates_owed"]


def _descend(adam: torch.optim.Adam, outputs: Tensor, gradient: Tensor, rate: float) -> None:
    adam.param_groups[0]["lr"] = rate
    adam.zero_grad()
    outputs.backward(gradient)
    adam.step()
