"""Random network distillation: a state is novel as far as a trained network fails to mimic a fixed, random one."""

import math
from typing import Any

import attr
import torch
from mlagents.trainers.settings import ConditioningType, RNDSettings
from mlagents.trainers.torch_entities.encoders import Normalizer
from mlagents.trainers.torch_entities.networks import NetworkBody
from mlagents_envs.base_env import DimensionProperty, ObservationSpec
from torch import Tensor, nn

from marine_agents.errors import InputError
from marine_agents.trainers.images import Precision, is_image, speed_up_images
from marine_agents.trainers.pond.settings import RndInput
from marine_agents.trainers.segments import Segments, as_float

_ROWS_AT_ONCE = 1024


class Rnd(nn.Module):
    def __init__(
        self, sensors: list[ObservationSpec], settings: RNDSettings, reads: RndInput, precision: Precision
    ) -> None:
        super().__init__()
        self._settings = settings
        self._read = _sensors_read(sensors, reads)
        inputs = [_as_input(sensors[index]) for index in self._read]
        self._shapes = [sensor.shape for sensor in inputs]
        self.normalisers: Any = nn.ModuleList(Normalizer(math.prod(shape)) for shape in self._shapes)
        self.return_normaliser = Normalizer(1)
        network = attr.evolve(settings.network_settings, normalize=False, goal_conditioning_type=ConditioningType.NONE)
        self.target = NetworkBody(inputs, network).requires_grad_(False)
        self.predictor = NetworkBody(inputs, network)
        for body in (self.target, self.predictor):
            speed_up_images(body, inputs, precision)

    def observe(self, observations: list[Tensor]) -> None:
        """Updates the observation normaliser."""
        for index, normaliser in zip(self._read, self.normalisers, strict=True):
            for rows in observations[index].split(_ROWS_AT_ONCE):
                normaliser.update(as_float(rows).flatten(1))

    @torch.no_grad()
    def rewards(self, segments: Segments) -> tuple[Tensor, Tensor]:
        """Each step's intrinsic reward, and the target network's output, which serves every epoch."""
        errors, targets = [], []
        for rows in segments.following.split(_ROWS_AT_ONCE):
            inputs = self._inputs(segments.observations, rows)
            targets.append(self.target(inputs)[0])
            errors.append(self._errors(inputs, targets[-1]))
        rewards = torch.cat(errors)
        # A segment is shorter than a return, so its last reward stands in for those that would follow.
        gamma = self._settings.gamma
        tails = torch.where(segments.last, 1 / max(1 - gamma, 1e-3), 1.0)
        returns = self.return_normaliser
        returns.update(segments.discounted_sums(rewards * tails, gamma)[:, None])
        deviation = (returns.running_variance / returns.normalization_steps).sqrt()
        return rewards * (self._settings.strength / deviation), torch.cat(targets)

    def loss(self, observations: list[Tensor], rows: Tensor, targets: Tensor) -> Tensor:
        return self._errors(self._inputs(observations, rows), targets).mean()

    def _errors(self, inputs: list[Tensor], targets: Tensor) -> Tensor:
        return (self.predictor(inputs)[0] - targets).square().sum(1)  # Eq. 11

    def _inputs(self, observations: list[Tensor], rows: Tensor) -> list[Tensor]:
        return [
            normaliser(as_float(observations[index].index_select(0, rows)).flatten(1)).view(-1, *shape)
            for index, normaliser, shape in zip(self._read, self.normalisers, self._shapes, strict=True)
        ]


def _sensors_read(sensors: list[ObservationSpec], reads: RndInput) -> list[int]:
    images = [index for index, sensor in enumerate(sensors) if is_image(sensor)]
    vectors = [index for index, sensor in enumerate(sensors) if not is_image(sensor)]
    choices = {
        RndInput.AUTO: vectors or images,
        RndInput.VECTOR: vectors,
        RndInput.IMAGE: images,
        RndInput.ALL: images + vectors,
    }
    if not choices[reads]:
        raise InputError(f"hyperparameters.rnd_input is {reads.value}, but the agent has no such sensor. Use auto.")
    return choices[reads]


def _as_input(sensor: ObservationSpec) -> ObservationSpec:
    """Attention knows padding by its zeros, which normalising would hide, so a buffer sensor is read flat."""
    if is_image(sensor):
        return sensor
    return sensor._replace(shape=(math.prod(sensor.shape),), dimension_property=(DimensionProperty.NONE,))
