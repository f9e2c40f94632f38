"""The `hyperparameters` of `trainer_type: aerdpg`. docs/aerdpg.md explains each."""

from enum import Enum

import attr
from mlagents.trainers.settings import OffPolicyHyperparamSettings

from marine_agents.trainers.settings import STRUCTURAL, bounded, checkpoint_seconds


class ReplayType(Enum):
    ADAPTIVE = "adaptive"
    PRIORITIZED = "prioritized"
    UNIFORM = "uniform"


@attr.s(auto_attribs=True)
class AerdpgSettings(OffPolicyHyperparamSettings):
    batch_size: int = bounded(128, 1, 65_536)
    buffer_size: int = bounded(100_000, 1, 100_000_000, structural=True)
    buffer_init_steps: int = bounded(1000, 0, 1e12)
    steps_per_update: float = bounded(8.0, 0.01, 1e6)
    save_replay_buffer: bool = True

    learning_rate: float = bounded(1e-3, 0, 1)
    actor_learning_rate: float = bounded(5e-4, 0, 1)
    actor_update_interval: int = bounded(2, 1, 1000)
    return_steps: int = bounded(3, 1, 1000)
    tau: float = bounded(0.01, 1e-6, 1)
    target_copy_interval: int = bounded(0, 0, 1e9)
    noise_start: float = bounded(0.3, 0, 10)
    noise_end: float = bounded(0.1, 0, 10)

    replay: ReplayType = ReplayType.ADAPTIVE
    priority_alpha: float = bounded(0.6, 0, 2)
    priority_beta: float = bounded(0.4, 0, 1)
    updates_per_draw: int = bounded(16, 1, 256)

    observation_scale: float = bounded(1.0, 1e-6, 1e6, structural=True)
    mirror_observations: list[int] = attr.ib(factory=list, metadata={STRUCTURAL: True})
    mirror_actions: list[int] = attr.ib(factory=list, metadata={STRUCTURAL: True})

    checkpoint_seconds: float = checkpoint_seconds()
