"""World settings: the Sim's table of them, the samplers that may vary them, and their checks."""

import difflib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from numbers import Real
from typing import Any, Literal

from marine_agents.errors import InputError
from marine_agents.sim import host


@dataclass(frozen=True)
class Setting:
    name: str
    default: float
    minimum: float
    maximum: float
    integer: bool
    role: Literal["free", "carried", "fixed"]
    help: str


@dataclass(frozen=True)
class Uniform:
    low: float
    high: float


@dataclass(frozen=True)
class Gaussian:
    """Draws outside a setting's range are moved to its nearest end."""

    mean: float
    deviation: float


@dataclass(frozen=True)
class MultiRange:
    intervals: Sequence[Sequence[float]]


Sampler = Uniform | Gaussian | MultiRange
Parameter = float | Sampler


@cache
def settings_table(behavior: str) -> dict[str, Setting]:
    return {row["name"]: Setting(**row) for row in host.ask("settings", behavior=behavior)}


def check_parameters(behavior: str, parameters: Mapping[str, Parameter]) -> None:
    table = settings_table(behavior)
    for name, parameter in parameters.items():
        if name not in table:
            near = difflib.get_close_matches(str(name).lower(), table, n=1)
            fix = f"Did you mean '{near[0]}'?" if near else f"Its settings are {', '.join(table)}."
            raise InputError(f"'{name}' is not a setting of the {behavior} world. {fix}")
        _check(table[name], parameter)


def carried_settings(behavior: str, parameters: Mapping[str, Parameter]) -> dict[str, float]:
    """What a model trained with these parameters carries. A setting that was sampled goes at its default."""
    carried = {}
    for name, setting in settings_table(behavior).items():
        if setting.role != "free":
            value = parameters.get(name, setting.default)
            carried[name] = float(setting.default if isinstance(value, Sampler) else value)
    return carried


def encode_parameters(behavior: str, parameters: Mapping[str, Parameter]) -> dict[str, dict[str, Any]]:
    """Checks the parameters, and gives them in the form that the Sim reads."""
    check_parameters(behavior, parameters)
    return {
        name: {"mean": float(parameter.mean), "deviation": float(parameter.deviation)}
        if isinstance(parameter, Gaussian)
        else {"intervals": [[float(low), float(high)] for low, high in _intervals(parameter)]}
        for name, parameter in parameters.items()
    }


def _intervals(parameter: Parameter) -> Sequence[Sequence[float]]:
    if isinstance(parameter, MultiRange):
        return parameter.intervals
    if isinstance(parameter, Uniform):
        return [(parameter.low, parameter.high)]
    value = parameter.mean if isinstance(parameter, Gaussian) else parameter
    return [(value, value)]


def _check(setting: Setting, parameter: Parameter) -> None:
    name, sampled = setting.name, isinstance(parameter, Sampler)
    if sampled and setting.role == "fixed":
        raise InputError(f"{name} shapes the observations or actions, so it takes one value and no sampler.")
    if isinstance(parameter, Gaussian) and not 0 <= parameter.deviation < math.inf:
        raise InputError(f"{name}: a sampler's deviation must be 0 or more, not {parameter.deviation}.")
    intervals = _intervals(parameter)
    if not intervals or any(len(interval) != 2 for interval in intervals):
        raise InputError(f"{name}: a sampler needs one or more intervals, each of two numbers.")
    for low, high in intervals:
        for value in (low, high):
            if not isinstance(value, Real) or not setting.minimum <= float(value) <= setting.maximum:
                raise InputError(f"{name} must be from {setting.minimum:g} to {setting.maximum:g}, not {value!r}.")
        if low > high:
            raise InputError(f"{name}: a sampler's interval runs from low to high, not from {low} to {high}.")
        if setting.integer and not sampled and low != int(low):
            raise InputError(f"{name} must be a whole number, not {low}.")
