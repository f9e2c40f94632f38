"""The worlds that a run trains in, and how ML-Agents sees them."""

import hashlib
import math
import sys
from collections.abc import Sequence
from typing import Any

import psutil
from mlagents.trainers.settings import OffPolicyHyperparamSettings, RunOptions
from mlagents_envs.base_env import ActionSpec, BehaviorSpec, DimensionProperty, ObservationSpec, ObservationType
from numpy.typing import NDArray

from marine_agents.errors import InputError
from marine_agents.sim import Worlds, WorldSpec
from marine_agents.trainers.cores import cores
from marine_agents.training.config import is_ours
from marine_agents.training.world_settings import current_parameters

_GIBIBYTE = 1 << 30


class Task:
    def __init__(self, behavior: str, options: RunOptions, scenarios: Sequence[str]) -> None:
        self.behavior, self.options, self._scenarios = behavior, options, scenarios
        self.count: int = options.env_settings.num_areas
        with self.worlds(1, seed=0) as sample:
            self.spec = _behavior_spec(sample.spec)
            self._refuse_past_memory(sample)

    @property
    def behavior_id(self) -> str:
        return f"{self.behavior}?team=0"

    def worlds(self, count: int, seed: int) -> Worlds:
        """They get their share of the cores."""
        threads = max(cores.count * count // self.count, 1)
        return Worlds(self.behavior, count, current_parameters(self.options), seed, self._scenarios, threads=threads)

    def fingerprint(self) -> str:
        """Equal for two tasks if the worlds saved from one can go on in the other."""
        return hashlib.sha256(
            repr((self.count, current_parameters(self.options), self._scenarios)).encode()
        ).hexdigest()

    def _refuse_past_memory(self, sample: Worlds) -> None:
        settings = self.options.behaviors[self.behavior]
        hyper = settings.hyperparameters
        numbers = sum(math.prod(sensor.shape) for sensor in self.spec.observation_specs)
        stored = sum(sensor.nbytes for sensor in sensors(sample)) if is_ours(settings) else 8 * numbers
        in_flight = settings.time_horizon if isinstance(hyper, OffPolicyHyperparamSettings) else 1
        needs = {
            "hyperparameters.buffer_size": 2 * hyper.buffer_size * stored,
            "hyperparameters.batch_size": 16 * hyper.batch_size * numbers,
            "env_settings.num_areas or time_horizon": 4 * self.count * in_flight * stored,
        }
        memory = _memory()
        if sum(needs.values()) > memory:
            raise InputError(
                f"these settings need about {sum(needs.values()) / _GIBIBYTE:,.1f} GiB of memory, and there are "
                f"{memory / _GIBIBYTE:,.1f}. Lower {max(needs, key=needs.__getitem__)}."
            )


def _memory() -> int:
    """The machine's, or what `ulimit -v` leaves: torch and .NET hold gigabytes of addresses."""
    total = psutil.virtual_memory().total
    if sys.platform != "win32":
        import resource

        if (cap := resource.getrlimit(resource.RLIMIT_AS)[0]) != resource.RLIM_INFINITY:
            return min(total, cap - psutil.Process().memory_info().vms)
    return total


def sensors(worlds: Worlds, final: bool = False) -> list[NDArray[Any]]:
    """In the order of the sensors' names in Unity."""
    chart, vector = (worlds.final_chart, worlds.final_vector) if final else (worlds.chart, worlds.vector)
    return [chart, vector] if worlds.spec.chart_pixels else [vector]


def _behavior_spec(spec: WorldSpec) -> BehaviorSpec:
    flat, spatial = DimensionProperty.NONE, DimensionProperty.TRANSLATIONAL_EQUIVARIANCE
    observations = [ObservationSpec((spec.vector_size,), (flat,), ObservationType.DEFAULT, "Vector")]
    if side := spec.chart_pixels:
        observations.insert(
            0, ObservationSpec((3, side, side), (flat, spatial, spatial), ObservationType.DEFAULT, "Chart")
        )
    branches = (spec.discrete_actions,) if spec.discrete_actions else ()
    return BehaviorSpec(observations, ActionSpec(spec.continuous_actions, branches))
