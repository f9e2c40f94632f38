"""The policy that acts and is exported."""

import torch
from mlagents.torch_utils import default_device
from mlagents.trainers.settings import NetworkSettings
from mlagents.trainers.torch_entities.encoders import VectorInput
from mlagents.trainers.torch_entities.networks import ObservationEncoder, SimpleActor
from mlagents_envs.base_env import BehaviorSpec
from torch import Tensor, nn

from marine_agents.errors import InputError
from marine_agents.trainers.aerdpg.mlp import Mlp
from marine_agents.trainers.aerdpg.settings import AerdpgSettings


class Actor(nn.Module):
    """ML-Agents' observation encoder, then an `Mlp` and tanh.

    `network` is DDPG's target actor. As an average of the actor being trained, it is also the steadier of the two.
    With a mirror, the output is f(s) + M f(M s), so a mirrored state gets exactly the mirrored action.
    """

    memory_size = 0
    observation_scale: Tensor
    mirror_observations: Tensor  # -1 where mirrored, else 1
    mirror_actions: Tensor

    def __init__(self, spec: BehaviorSpec, network: NetworkSettings, settings: AerdpgSettings) -> None:
        super().__init__()
        self.encoder = ObservationEncoder(
            spec.observation_specs, network.hidden_units, network.vis_encode_type, network.normalize
        )
        self.feature_size, self.action_size = int(self.encoder.total_enc_size), int(spec.action_spec.continuous_size)
        self.network = Mlp([self.feature_size, *[network.hidden_units] * network.num_layers, self.action_size])
        self.register_buffer("observation_scale", torch.tensor(float(settings.observation_scale)))
        self._mirrored = bool(settings.mirror_observations)
        if self._mirrored and any(len(sensor.shape) != 1 for sensor in spec.observation_specs):
            raise InputError("mirror_observations needs vector observations only. Remove it and mirror_actions.")
        for name, size in (("mirror_observations", self.feature_size), ("mirror_actions", self.action_size)):
            self.register_buffer(name, _signs(name, getattr(settings, name), size))
        self.register_load_state_dict_pre_hook(_refuse_other_settings)
        self.version_number = _constant(SimpleActor.MODEL_EXPORT_VERSION)
        self.memory_size_vector = _constant(self.memory_size)
        self.continuous_act_size_vector = _constant(self.action_size)

    def update_normalization(self, observations: list[Tensor]) -> None:
        for processor, observation in zip(self.encoder.processors, observations, strict=True):
            if isinstance(processor, VectorInput):
                processor.update_normalization(observation)

    def features(self, observations: list[Tensor]) -> Tensor:
        return self.encoder(observations) * self.observation_scale

    def act(self, network: Mlp, features: Tensor) -> tuple[Tensor, list[Tensor]]:
        """The actions of `network`, and its activations."""
        if not self._mirrored:
            activations = network.activations(features)
            return activations[-1].tanh(), activations
        activations = network.activations(_with_mirrors(features, self.mirror_observations))
        size = self.action_size
        pairs = activations[-1].view(-1, 2 * size)
        return (pairs[:, :size] + pairs[:, size : 2 * size] * self.mirror_actions).tanh(), activations

    def output_gradient(self, actions: Tensor, action_gradient: Tensor) -> Tensor:
        """Carries a gradient at the actions of `act` back to the network's output."""
        gradient = torch.addcmul(action_gradient, action_gradient, actions * actions, value=-1)
        return _with_mirrors(gradient, self.mirror_actions) if self._mirrored else gradient

    def forward(
        self, inputs: list[Tensor], masks: Tensor | None = None, memories: Tensor | None = None
    ) -> tuple[Tensor, ...]:
        """The outputs that Unity expects. Both action outputs are free of noise."""
        actions, _ = self.act(self.network, self.features(inputs))
        actions = actions.view(-1, self.action_size)  # or the exporter leaves the width unknown
        return self.version_number, self.memory_size_vector, actions, self.continuous_act_size_vector, actions


def _with_mirrors(rows: Tensor, signs: Tensor) -> Tensor:
    """Each row, followed by its mirror image."""
    return torch.cat([rows, rows * signs], 1).view(-1, int(signs.shape[0]))


def _signs(setting: str, indices: list[int], size: int) -> Tensor:
    if outside := [index for index in indices if not 0 <= index < size]:
        raise InputError(f"{setting} names index {outside[0]}, but this behavior's go from 0 to {size - 1}.")
    signs = torch.ones(size, device=default_device())
    signs[indices] = -1
    return signs


def _refuse_other_settings(actor: Actor, state: dict[str, Tensor], *_: object) -> None:
    """Weights that fit in size would still steer wrongly under another scale or mirror."""
    for name, value in actor.named_buffers(recurse=False):
        if not torch.equal(state[name], value.to(state[name].device)):
            raise ValueError(f"it has another {name}")


def _constant(value: int) -> nn.Parameter:
    return nn.Parameter(torch.tensor([float(value)]), requires_grad=False)
