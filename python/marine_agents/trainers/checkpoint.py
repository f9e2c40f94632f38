"""The checkpoint file: ML-Agents' dictionary of module states, and a header that says what they belong to."""

import io
import json
import warnings
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from mlagents_envs.base_env import ActionSpec, BehaviorSpec, DimensionProperty, ObservationSpec, ObservationType

from marine_agents.errors import InputError

FORMAT_VERSION = 1
_HEADER_KEY = "marine_agents"


@dataclass(frozen=True)
class Header:
    step: int
    settings: dict[str, Any]
    """The behavior's trainer settings."""
    spec: dict[str, Any]
    model_settings: str | None
    lessons: dict[str, int]


@dataclass(frozen=True)
class Checkpoint:
    header: Header | None
    """None in a checkpoint that ML-Agents itself wrote."""
    states: dict[str, Any]

    def to_bytes(self) -> memoryview:
        assert self.header
        content = io.BytesIO()
        torch.save({_HEADER_KEY: json.dumps({"format": FORMAT_VERSION, **asdict(self.header)}), **self.states}, content)
        return content.getbuffer()

    @classmethod
    def read(cls, path: Path) -> "Checkpoint":
        if not path.is_file():
            raise InputError(f"{path}: there is no such checkpoint.")
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                states = dict(torch.load(path, map_location="cpu", weights_only=True))
            if _HEADER_KEY not in states:
                return cls(None, states)
            fields = json.loads(states.pop(_HEADER_KEY))
            stored_format = fields.pop("format")
            if stored_format == FORMAT_VERSION:
                return cls(Header(**fields), states)
        except Exception:  # A damaged archive fails in any of a dozen ways.
            raise InputError(
                f"{path}: damaged, or not a checkpoint of plain tensors. "
                "To go back to an earlier one, copy a numbered .pt file over it."
            ) from None
        raise InputError(f"{path}: has format {stored_format}, and this reads {FORMAT_VERSION}. Upgrade marine-agents.")


def describe_spec(spec: BehaviorSpec) -> dict[str, Any]:
    return {
        "sensors": [
            {
                "shape": [int(side) for side in sensor.shape],
                "dimensions": [int(dimension) for dimension in sensor.dimension_property],
                "type": sensor.observation_type.value,
            }
            for sensor in spec.observation_specs
        ],
        "continuous_actions": int(spec.action_spec.continuous_size),
        "discrete_branches": [int(size) for size in spec.action_spec.discrete_branches],
    }


def rebuild_spec(description: dict[str, Any]) -> BehaviorSpec:
    sensors = [
        ObservationSpec(
            tuple(sensor["shape"]),
            tuple(map(DimensionProperty, sensor["dimensions"])),
            ObservationType(sensor["type"]),
            f"obs_{index}",
        )
        for index, sensor in enumerate(description["sensors"])
    ]
    return BehaviorSpec(sensors, ActionSpec(description["continuous_actions"], tuple(description["discrete_branches"])))
