"""ML-Agents' own network body as a Stable-Baselines3 feature extractor, so that the networks are equal."""

from typing import Any

import torch
from gymnasium import spaces
from mlagents.trainers.settings import EncoderType, NetworkSettings
from mlagents.trainers.torch_entities.networks import NetworkBody
from mlagents_envs.base_env import DimensionProperty, ObservationSpec, ObservationType
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor

_SPATIAL = DimensionProperty.TRANSLATIONAL_EQUIVARIANCE
_SENSORS = {"chart": (DimensionProperty.NONE, _SPATIAL, _SPATIAL), "vector": (DimensionProperty.NONE,)}


class Trunk(BaseFeaturesExtractor):
    def __init__(self, space: spaces.Dict, network: dict[str, Any]) -> None:
        super().__init__(space, network["hidden_units"])
        sensors = [
            ObservationSpec(space[name].shape, dimensions, ObservationType.DEFAULT, name)
            for name, dimensions in _SENSORS.items()
        ]
        settings = NetworkSettings(
            hidden_units=network["hidden_units"],
            num_layers=network["num_layers"],
            vis_encode_type=EncoderType(network["vis_encode_type"]),
        )
        self.body = NetworkBody(sensors, settings)

    def forward(self, observations: dict[str, torch.Tensor]) -> torch.Tensor:
        return self.body([observations[name] for name in _SENSORS])[0]
