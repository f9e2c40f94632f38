"""POND's hyperparameters. RND's strength, discount, rate and network stand under `reward_signals.rnd`."""

from enum import Enum

import attr
from mlagents.trainers.ppo.optimizer_torch import PPOSettings
from mlagents.trainers.settings import ScheduleType

from marine_agents.trainers import settings
from marine_agents.trainers.images import Precision

_AS_LEARNING_RATE = attr.Factory(lambda self: self.learning_rate_schedule, takes_self=True)


class RndInput(Enum):
    AUTO = "auto"
    """The vector sensors, or the images when there are none."""
    VECTOR = "vector"
    IMAGE = "image"
    ALL = "all"


@attr.s(auto_attribs=True)
class PondSettings(PPOSettings):
    learning_rate_schedule: ScheduleType = ScheduleType.LINEAR
    beta_schedule: ScheduleType = _AS_LEARNING_RATE
    epsilon_schedule: ScheduleType = _AS_LEARNING_RATE
    shared_critic: bool = settings.structural(False)
    extrinsic_weight: float = settings.bounded(1.5, 0, 1000)
    intrinsic_weight: float = settings.bounded(0.8, 0, 1000)
    rnd_warmup_steps: int = settings.bounded(2048, 0, 1e9)
    rnd_input: RndInput = settings.structural(RndInput.AUTO)  # noqa: RUF009
    max_gradient_norm: float = settings.bounded(0.0, 0, 1e6)
    momentum: float = settings.bounded(0.9, 0, 0.999)
    orthogonal_init: bool = False
    precision: Precision = Precision.AUTO
    checkpoint_seconds: float = settings.checkpoint_seconds()
