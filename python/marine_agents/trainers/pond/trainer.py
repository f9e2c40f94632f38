"""`trainer_type: pond`."""

import math

import torch
from mlagents.torch_utils import default_device
from mlagents.trainers.ppo.trainer import PPOTrainer
from mlagents.trainers.settings import EncoderType, RewardSignalType, TrainerSettings
from mlagents_envs.base_env import BehaviorSpec
from torch import Tensor

from marine_agents.errors import InputError
from marine_agents.trainers.cores import LANES
from marine_agents.trainers.images import is_image
from marine_agents.trainers.pond.networks import PondNetworks
from marine_agents.trainers.pond.optimizer import PondOptimizer
from marine_agents.trainers.pond.settings import PondSettings
from marine_agents.trainers.recorded import Recorded
from marine_agents.trainers.segment_trainer import SegmentTrainer
from marine_agents.trainers.segments import Decision, Segments

# A smaller minibatch is mostly fixed costs, which splitting it would double.
_LEAST_PIXELS_TO_SPLIT = 100_000
_RESNET_COST = 8


class PondTrainer(SegmentTrainer, PPOTrainer):
    reward_signals = (RewardSignalType.EXTRINSIC, RewardSignalType.RND)
    hyperparameters: PondSettings
    networks: PondNetworks

    @staticmethod
    def get_trainer_name() -> str:
        return "pond"

    @classmethod
    def check_settings(cls, settings: TrainerSettings) -> None:
        super().check_settings(settings)
        rnd = settings.reward_signals.get(RewardSignalType.RND)
        if rnd and rnd.network_settings.memory:
            raise InputError("reward_signals.rnd.network_settings.memory is not supported by pond. Remove it.")

    def create_actor(self, spec: BehaviorSpec) -> torch.nn.Module:
        self.networks = PondNetworks(spec, self.trainer_settings)
        self._recorded_decision = Recorded(self._decision, self.networks)
        pixels = sum(math.prod(sensor.shape[1:]) for sensor in spec.observation_specs if is_image(sensor))
        if self.trainer_settings.network_settings.vis_encode_type is EncoderType.RESNET:
            pixels *= _RESNET_COST
        if default_device().type == "cpu" and pixels * self.hyperparameters.batch_size >= _LEAST_PIXELS_TO_SPLIT:
            self.lanes = LANES
        return self.networks.actor

    def create_optimizer(self) -> PondOptimizer:
        return PondOptimizer(self.networks, self.trainer_settings, self.lanes)

    @property
    def steps_to_gather(self) -> int:
        return self.hyperparameters.buffer_size

    def rollout_ticks(self, agents: int) -> int:
        return math.ceil(self.steps_to_gather / agents)

    def decide(self, observations: list[Tensor], masks: Tensor, generator: torch.Generator | None) -> Decision:
        return Decision(*self._recorded_decision(masks, *observations, generator=generator))

    def _decision(self, masks: Tensor, *observations: Tensor, generator: torch.Generator | None) -> list[Tensor]:
        actions, values = self.networks(list(observations), masks)
        return [*actions.decide(generator, self.trainer_settings.network_settings.deterministic), values]

    def learn(self, segments: Segments) -> dict[str, float]:
        """Algorithm 1: the first steps only fill the normalisers, which ever after follow each update."""
        first_step = self.get_step - len(segments)
        warming_up = self.networks.rnd and first_step < self.hyperparameters.rnd_warmup_steps
        statistics = {} if warming_up else self.optimizer.update(segments, first_step)
        self.networks.observe([sensor[: len(segments)] for sensor in segments.observations])
        return statistics
