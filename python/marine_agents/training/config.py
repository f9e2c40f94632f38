"""From a shipped name, a YAML file or a dictionary to ML-Agents' RunOptions, refusing what is wrong by name."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import torch
from mlagents.plugins import all_trainer_types
from mlagents.plugins.trainer_type import register_trainer_plugins
from mlagents.trainers.exception import TrainerConfigError
from mlagents.trainers.settings import RunOptions, TrainerSettings

from marine_agents.errors import InputError
from marine_agents.resources import resource
from marine_agents.trainers.segment_trainer import SegmentTrainer
from marine_agents.training.schema import checked_config
from marine_agents.training.world_settings import check_world_settings, world_behavior
from marine_agents.yaml_files import read_yaml

Config = str | Path | Mapping[str, Any]

_register_trainers = cache(register_trainer_plugins)


def find_config(config: str | Path) -> Path:
    if Path(config).is_file():
        return Path(config)
    shipped = {path.stem: path for path in sorted(resource("trainer_configs").glob("*.yaml"))}
    if (name := str(config).lower().replace("-", "_").removesuffix(".yaml")) in shipped:
        return shipped[name]
    raise InputError(f"{config}: no such file or shipped config. The shipped ones are {', '.join(shipped)}.")


def read_config(config: Config) -> dict[str, Any]:
    """The checked contents, to change at will and hand to `train`."""
    _register_trainers()
    contents = config if isinstance(config, Mapping) else read_yaml(find_config(config))
    with naming(config):
        return checked_config(contents)


def check_config(config: Config) -> None:
    """Refuses what `train` would refuse of the configuration itself, without training."""
    contents = read_config(config)
    with naming(config):
        options = build_options(contents)
        if behavior := world_behavior(options):
            check_world_settings(behavior, options)


def build_options(contents: Mapping[str, Any]) -> RunOptions:
    _register_trainers()
    TrainerSettings.default_override = None  # ML-Agents keeps the last config's defaults
    try:
        options = RunOptions.from_dict(checked_config(contents))
    except InputError:
        raise
    except (TrainerConfigError, ValueError) as error:
        raise InputError(str(error)) from None
    except ZeroDivisionError:
        raise InputError("even_checkpoints needs keep_checkpoints of 1 or more.") from None
    check_options(options)
    return options


def check_options(options: RunOptions) -> None:
    """The checks that take more than one setting."""
    for behavior, settings in options.behaviors.items():
        with naming(f"behaviors.{behavior}"):
            if behavior in ("", ".", "..") or Path(behavior).name != behavior:
                raise InputError("a behavior's name becomes a folder's, so it cannot be a path.")
            _check_trainer(settings)
    for name, parameter in (options.environment_parameters or {}).items():
        for lesson in parameter.curriculum:
            criteria = lesson.completion_criteria
            if criteria and criteria.behavior not in options.behaviors and options.default_settings is None:
                raise InputError(
                    f"environment_parameters.{name}: lesson '{lesson.name}' waits for the behavior "
                    f"'{criteria.behavior}', and would never end. Name one of {', '.join(options.behaviors)}."
                )
    if (device := options.torch_settings.device) is not None:
        try:
            torch.zeros(1, device=device).item()
        except Exception:  # Each kind of device fails in its own way.
            raise InputError(
                f"torch_settings.device: torch cannot use '{device}' here. Remove it, or use cpu."
            ) from None


def is_ours(settings: TrainerSettings) -> bool:
    return issubclass(all_trainer_types[settings.trainer_type], SegmentTrainer)


@contextmanager
def naming(source: Config) -> Iterator[None]:
    """Puts the file's or the block's name before a refusal."""
    try:
        yield
    except InputError as error:
        raise (error if isinstance(source, Mapping) else InputError(f"{source}: {error}")) from None


def _check_trainer(settings: TrainerSettings) -> None:
    hyper = settings.hyperparameters
    if hyper.batch_size > hyper.buffer_size:
        raise InputError(f"batch_size ({hyper.batch_size}) must not exceed buffer_size ({hyper.buffer_size}).")
    if settings.checkpoint_interval < 1:
        raise InputError("even_checkpoints needs max_steps of at least keep_checkpoints.")
    if is_ours(settings):
        all_trainer_types[settings.trainer_type].check_settings(settings)
