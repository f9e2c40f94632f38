"""ML-Agents' actor and critic, with a shared trunk run once for both."""

import torch
from mlagents.torch_utils import default_device
from mlagents.trainers.settings import RewardSignalType, TrainerSettings
from mlagents.trainers.torch_entities.encoders import NatureVisualEncoder, SimpleVisualEncoder, VectorInput
from mlagents.trainers.torch_entities.layers import LinearEncoder, Swish
from mlagents.trainers.torch_entities.networks import NetworkBody, SharedActorCritic, SimpleActor, ValueNetwork
from mlagents_envs.base_env import BehaviorSpec
from torch import Tensor, nn

from marine_agents.trainers.images import speed_up_images
from marine_agents.trainers.pond.actions import ActionDistribution
from marine_agents.trainers.pond.rnd import Rnd


class PondNetworks(nn.Module):
    """Values have a column for each reward stream: extrinsic, then intrinsic if RND is on."""

    def __init__(self, spec: BehaviorSpec, settings: TrainerSettings) -> None:
        super().__init__()
        sensors, network, hyper = spec.observation_specs, settings.network_settings, settings.hyperparameters
        rnd = settings.reward_signals.get(RewardSignalType.RND)
        streams = ["extrinsic", "rnd"] if rnd else ["extrinsic"]
        if hyper.shared_critic:
            self.actor = self.critic = SharedActorCritic(sensors, network, spec.action_spec, streams)
        else:
            self.actor = SimpleActor(sensors, network, spec.action_spec)
            self.critic = ValueNetwork(streams, sensors, network)
        self.rnd = Rnd(sensors, rnd, hyper.rnd_input, hyper.precision) if rnd else None
        self._trunks = [self.actor.network_body] + ([] if hyper.shared_critic else [self.critic.network_body])
        for trunk in self._trunks:
            if hyper.orthogonal_init:
                _make_orthogonal(trunk)
            speed_up_images(trunk, sensors, hyper.precision)
        for module in list(self.modules()):
            if isinstance(module, nn.Sequential):
                for index, layer in enumerate(module):
                    if isinstance(layer, Swish):
                        module[index] = nn.SiLU()  # the same function and the same ONNX, in one operation
        self.to(default_device())

    def forward(self, observations: list[Tensor], masks: Tensor) -> tuple[ActionDistribution, Tensor]:
        encodings = [trunk(observations)[0] for trunk in self._trunks]
        return ActionDistribution(self.actor.action_model, encodings[0], masks), self._value_heads(encodings[-1])

    def values(self, observations: list[Tensor]) -> Tensor:
        return self._value_heads(self._trunks[-1](observations)[0])

    def observe(self, observations: list[Tensor]) -> None:
        """Updates every observation normaliser."""
        for trunk in self._trunks:
            for encoder, rows in zip(trunk.processors, observations, strict=True):
                if isinstance(encoder, VectorInput):
                    encoder.update_normalization(rows)
        if self.rnd:
            self.rnd.observe(observations)

    def _value_heads(self, encoding: Tensor) -> Tensor:
        return torch.cat([head(encoding) for head in self.critic.value_heads.value_heads.values()], 1)


def _make_orthogonal(trunk: NetworkBody) -> None:
    """Plain stacks of layers only: residual, attention and goal layers rely on their own first weights."""
    for stack in (*trunk.processors, trunk._body_endoder):
        if isinstance(stack, SimpleVisualEncoder | NatureVisualEncoder | LinearEncoder):
            for layer in stack.modules():
                if isinstance(layer, nn.Linear | nn.Conv2d):
                    nn.init.orthogonal_(layer.weight, nn.init.calculate_gain("relu"))
                    assert layer.bias is not None
                    nn.init.zeros_(layer.bias)
