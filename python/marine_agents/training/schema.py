"""Checks a configuration against ML-Agents' settings classes, at every depth.

ML-Agents itself ignores unknown keys in nested blocks, reads a quoted "false" as true and checks few ranges.
"""

import contextlib
import difflib
import reprlib
from collections.abc import Iterable, Mapping
from enum import Enum
from numbers import Real
from typing import Any, Union, get_args, get_origin

import attr
from mlagents.plugins import all_trainer_settings
from mlagents.trainers import settings as stock

from marine_agents.errors import InputError
from marine_agents.trainers.settings import RANGE

MAX_SEED = 2**31 - 1 - 100_000  # Unity takes 32 bits, and each player and sampler adds its number
MAX_STEPS = 10**12
_ANY_NUMBER = (-1e12, 1e12)
_STOCK_RANGES: dict[str, tuple[float, float]] = {
    **dict.fromkeys(("gamma", "lambd", "epsilon", "tau"), (0, 1)),
    **dict.fromkeys(("max_steps", "checkpoint_interval", "summary_freq"), (1, MAX_STEPS)),
    **dict.fromkeys(("hidden_units", "encoding_size", "memory_size"), (1, 2048)),
    **dict.fromkeys(("keep_checkpoints", "min_lesson_length"), (0, 1_000_000)),
    "base_port": (1, 65535),
    "batch_size": (1, 262_144),
    "beta": (0, 100),
    "buffer_init_steps": (0, MAX_STEPS),
    "buffer_size": (1, 100_000_000),
    "learning_rate": (0, 1),
    "num_areas": (1, 8192),
    "num_envs": (1, 256),
    "num_epoch": (1, 1000),
    "num_layers": (1, 16),
    "reward_signal_steps_per_update": (1e-3, 1e6),
    "seed": (-1, MAX_SEED),
    "sequence_length": (1, 4096),
    "steps_per_update": (1e-3, 1e6),
    "strength": (0, 1e6),
    "time_horizon": (1, 1_000_000),
    "timeout_wait": (1, 1_000_000),
}


def checked_config(config: Any) -> dict[str, Any]:
    """A copy in the spelling that ML-Agents reads."""
    blocks = _known_keys(config, attr.fields_dict(stock.RunOptions), "")
    checked: dict[str, Any] = {}
    default_type = "ppo"
    if blocks.get("default_settings") is not None:
        checked["default_settings"] = _trainer(blocks["default_settings"], default_type, "default_settings")
        default_type = checked["default_settings"]["trainer_type"]
    for key, block in blocks.items():
        if key == "behaviors":
            checked[key] = {
                name: _trainer(value, default_type, f"{key}.{name}") for name, value in _mapping(block, key).items()
            }
        elif key == "environment_parameters":
            checked[key] = {name: _parameter(value, f"{key}.{name}") for name, value in _mapping(block, key).items()}
        elif key != "default_settings":
            checked[key] = _field(block, attr.fields_dict(stock.RunOptions)[key], key)
    return checked


def _trainer(block: Any, default_type: str, where: str) -> dict[str, Any]:
    fields = _known_keys(block, attr.fields_dict(stock.TrainerSettings), where)
    kind = _choice(fields.pop("trainer_type", default_type), all_trainer_settings, f"{where}.trainer_type")
    checked = {
        "trainer_type": kind,
        "hyperparameters": _block(
            fields.pop("hyperparameters", None), all_trainer_settings[kind], f"{where}.hyperparameters"
        ),
    }
    if "reward_signals" in fields:
        inside = f"{where}.reward_signals"
        signals = _known_keys(fields.pop("reward_signals"), [kind.value for kind in stock.RewardSignalType], inside)
        checked["reward_signals"] = {
            name: _block(signal, stock.RewardSignalType(name).to_settings(), f"{inside}.{name}")
            for name, signal in signals.items()
        }
    return {**checked, **_block(fields, stock.TrainerSettings, where)}


def _parameter(value: Any, where: str) -> Any:
    if isinstance(value, Mapping) and "curriculum" in map(_spelling, value):
        checked = _block(value, stock.EnvironmentParameterSettings, where)
        if not checked["curriculum"]:
            raise InputError(f"{where}.curriculum needs at least one lesson.")
        return checked
    return _sampler(value, where)


def _sampler(value: Any, where: str) -> Any:
    if not isinstance(value, Mapping):
        return _number(float(value) if isinstance(value, bool) else value, float, _ANY_NUMBER, where)
    keys = ("sampler_type", "sampler_parameters")
    fields = _known_keys(value, keys, where)
    _require(keys, fields, where)
    kind = _value(fields["sampler_type"], stock.ParameterRandomizationType, f"{where}.sampler_type")
    settings = stock.ParameterRandomizationType(kind).to_settings()
    return {
        "sampler_type": kind,
        "sampler_parameters": _block(fields["sampler_parameters"], settings, f"{where}.sampler_parameters"),
    }


def _block(block: Any, settings: type, where: str) -> dict[str, Any]:
    fields = attr.fields_dict(settings)
    given = _known_keys(block, fields, where)
    _require([name for name, field in fields.items() if field.default is attr.NOTHING], given, where)
    if given.get("encoding_size") is None:  # as a run's configuration.yaml has it, for which ML-Agents warns
        given.pop("encoding_size", None)
    return {name: _field(value, fields[name], f"{where}.{name}") for name, value in given.items()}


def _field(value: Any, field: Any, where: str) -> Any:
    return _value(value, field.type, where, field.metadata.get(RANGE) or _STOCK_RANGES.get(field.name, _ANY_NUMBER))


def _value(value: Any, kind: Any, where: str, limits: tuple[float, float] = _ANY_NUMBER) -> Any:
    if get_origin(kind) is Union:
        return None if value is None else _value(value, get_args(kind)[0], where, limits)
    if get_origin(kind) in (list, tuple):
        if not isinstance(value, list | tuple) or (get_origin(kind) is tuple and len(value) != len(get_args(kind))):
            wanted = "a list" if get_origin(kind) is list else f"a list of {len(get_args(kind))} values"
            raise InputError(f"{where} must be {wanted}, not {reprlib.repr(value)}.")
        return [_value(item, get_args(kind)[0], f"{where}[{index}]") for index, item in enumerate(value)]
    if kind is stock.ParameterRandomizationSettings:
        return _sampler(value, where)
    if attr.has(kind):
        return _block(value, kind, where)
    if isinstance(kind, type) and issubclass(kind, Enum):
        return _choice(value, [choice.value for choice in kind], where)
    if kind in (int, float):
        return _number(value, kind, limits, where)
    if kind is bool and not isinstance(value, bool):
        raise InputError(f"{where} must be true or false, without quotes, not {reprlib.repr(value)}.")
    if kind is str:
        if not isinstance(value, str | Real) or "\0" in str(value):
            raise InputError(f"{where} must be text, not {reprlib.repr(value)}.")
        return str(value)
    return value


def _number(value: Any, kind: type, limits: tuple[float, float], where: str) -> Any:
    if isinstance(value, str):
        with contextlib.suppress(ValueError):
            value = float(value)
    if isinstance(value, bool) or not isinstance(value, Real):
        raise InputError(f"{where} must be a number such as 0.25 or 50000, not {reprlib.repr(value)}.")
    number: Any = value
    if not limits[0] <= number <= limits[1]:
        raise InputError(f"{where} must be from {limits[0]:,.15g} to {limits[1]:,.15g}, not {reprlib.repr(number)}.")
    if kind is int and number != int(number):
        raise InputError(f"{where} must be a whole number, not {number}.")
    return kind(number)


def _choice(value: Any, choices: Iterable[Any], where: str) -> Any:
    for choice in choices:
        if _spelling(choice) == _spelling(value):
            return choice
    raise InputError(f"{where} must be one of {', '.join(map(str, choices))}, not {reprlib.repr(value)}.")


def _known_keys(block: Any, known: Iterable[str], where: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in _mapping(block, where or "the configuration").items():
        name, path = _spelling(key), f"{where}.{key}".lstrip(".")
        if name not in known:
            near = difflib.get_close_matches(name[:100], list(known), n=1)
            fix = f"Did you mean {near[0]}?" if near else f"The keys there are {', '.join(known)}."
            raise InputError(f"{path} is not a setting. {fix}")
        if name in fields:
            raise InputError(f"{path} stands twice. Keep one.")
        fields[name] = value
    return fields


def _mapping(block: Any, where: str) -> dict[str, Any]:
    if block is not None and not isinstance(block, Mapping):
        raise InputError(f"{where} must be a block of `key: value` lines, not {reprlib.repr(block)}.")
    return {str(key): value for key, value in (block or {}).items()}


def _require(names: Iterable[str], given: Mapping[str, Any], where: str) -> None:
    for name in names:
        if name not in given:
            raise InputError(f"{where}.{name} is missing. Add it.")


def _spelling(word: Any) -> str:
    return str(word).strip().lower().replace("-", "_").replace(" ", "_")
