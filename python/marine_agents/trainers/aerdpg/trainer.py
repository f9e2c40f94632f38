"""`trainer_type: aerdpg`: acts with exploration noise, stores what happened, and hands the updates on."""

from collections.abc import Mapping

import torch
from mlagents.trainers.settings import RewardSignalType, TrainerSettings
from mlagents.trainers.trainer.off_policy_trainer import OffPolicyTrainer
from mlagents_envs.base_env import BehaviorSpec
from torch import Tensor

from marine_agents.errors import InputError
from marine_agents.trainers.aerdpg.actor import Actor
from marine_agents.trainers.aerdpg.optimizer import AerdpgOptimizer
from marine_agents.trainers.aerdpg.replay import Replay, Transitions
from marine_agents.trainers.aerdpg.settings import AerdpgSettings
from marine_agents.trainers.segment_trainer import SegmentTrainer
from marine_agents.trainers.segments import Decision, Segments, as_float


class AerdpgTrainer(SegmentTrainer, OffPolicyTrainer):
    hyperparameters: AerdpgSettings
    optimizer: AerdpgOptimizer

    @staticmethod
    def get_trainer_name() -> str:
        return "aerdpg"

    @classmethod
    def check_settings(cls, settings: TrainerSettings) -> None:
        super().check_settings(settings)
        ours: AerdpgSettings = settings.hyperparameters
        if ours.mirror_actions and not ours.mirror_observations:
            raise InputError("mirror_actions needs mirror_observations: the observations that change sign with them.")
        if ours.mirror_observations and settings.network_settings.normalize:
            raise InputError("normalize would shift the mirror. Set it to false and use observation_scale.")

    def create_actor(self, spec: BehaviorSpec) -> Actor:
        if spec.action_spec.discrete_size or not spec.action_spec.continuous_size:
            raise InputError(
                f"trainer_type aerdpg takes continuous actions only, and {self.brain_name} has discrete actions. "
                "Make them continuous, or use trainer_type pond."
            )
        return Actor(spec, self.trainer_settings.network_settings, self.hyperparameters)

    def create_optimizer(self) -> AerdpgOptimizer:
        replay = Replay(self.policy.behavior_spec, self.hyperparameters, self.seed)
        return AerdpgOptimizer(self.policy.actor, replay, self.hyperparameters)

    def decide(self, observations: list[Tensor], masks: Tensor, generator: torch.Generator | None) -> Decision:
        actor: Actor = self.policy.actor
        actions, _ = actor.act(actor.network, actor.features([as_float(sensor) for sensor in observations]))
        if self.should_still_train:
            noise = torch.empty_like(actions).normal_(generator=generator)
            actions = actions.add_(noise, alpha=self._noise).clamp_(-1, 1)
        return Decision(actions, actions.new_empty(len(actions), 0, dtype=torch.int64), actions)

    def learn(self, segments: Segments) -> Mapping[str, float]:
        settings, replay = self.hyperparameters, self.optimizer.replay
        reward = self.trainer_settings.reward_signals[RewardSignalType.EXTRINSIC]
        transitions = Transitions.from_segments(segments, settings.return_steps, reward.gamma, reward.strength)
        self.policy.actor.update_normalization(transitions.observations)
        replay.add(transitions)
        # Counted by the buffer, so that a run resumed without it fills it again before it learns.
        if len(replay) < min(max(settings.buffer_init_steps, settings.batch_size), settings.buffer_size):
            return {}
        return {**self.optimizer.update(len(segments), self._progress), "Policy/Noise": self._noise}

    @property
    def _progress(self) -> float:
        return min(self.get_step / self.get_max_steps, 1.0)

    @property
    def _noise(self) -> float:
        settings = self.hyperparameters
        return settings.noise_start + (settings.noise_end - settings.noise_start) * self._progress
