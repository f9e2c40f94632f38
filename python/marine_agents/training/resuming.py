"""Decides, before any work, whether a run can go on from a checkpoint."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import attr
from mlagents.trainers.settings import RunOptions, TrainerSettings
from mlagents.trainers.training_status import GlobalTrainingStatus, StatusType

from marine_agents import sim
from marine_agents.errors import InputError
from marine_agents.runs import ModelSettings, RunFolder
from marine_agents.trainers.checkpoint import Checkpoint, Header
from marine_agents.trainers.settings import STRUCTURAL
from marine_agents.training.world_settings import model_settings, world_behavior

_BLOCK = "a block"


def prepare_resume(folder: RunFolder, options: RunOptions) -> dict[str, int]:
    """Refuses settings that do not fit the checkpoints, goes back to their lessons, and returns their steps."""
    steps = {}
    saved = folder.behaviors()
    if saved and options.default_settings is None and not set(saved) & set(options.behaviors):
        raise InputError(f"{folder.path} trained {', '.join(saved)}, which this config does not. Use its own config.")
    for behavior in options.behaviors:
        path = folder.checkpoint(behavior)
        if behavior not in saved and folder.model(behavior).exists():
            raise InputError(f"{path} is missing, so this run cannot resume. Restore it, or choose another run id.")
        if behavior in saved and (header := Checkpoint.read(path).header):
            _restore_lessons(header, options, path)
            _check_fit(header, behavior, options, path, resuming=True)
            steps[behavior] = header.step
    return steps


def prepare_initialization(options: RunOptions) -> None:
    for behavior, settings in options.behaviors.items():
        if settings.init_path and (header := Checkpoint.read(Path(settings.init_path)).header):
            _check_fit(header, behavior, options, Path(settings.init_path), resuming=False)


def changes(before: Mapping[str, Any], after: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any, Any]]:
    """The dotted name and both values of each setting that differs."""
    for key in {**before, **after}:
        old, new = before.get(key, "absent"), after.get(key, "absent")
        if isinstance(old, Mapping) and isinstance(new, Mapping):
            yield from changes(old, new, f"{prefix}{key}.")
        elif old != new and (_briefly(old) != _briefly(new) or _briefly(new) == _BLOCK):
            yield f"{prefix}{key}", _briefly(old), _briefly(new)


def _briefly(value: Any) -> Any:
    """A world setting with one constant lesson is shown as that number."""
    match value:
        case {"curriculum": lessons}:
            return _briefly(lessons)
        case [{"value": {"sampler_type": "constant", "sampler_parameters": {"value": number}}}]:
            return number
        case {} | [{}, *_]:
            return _BLOCK
    return value


def _restore_lessons(header: Header, options: RunOptions, path: Path) -> None:
    for name, parameter in (options.environment_parameters or {}).items():
        lesson = header.lessons.get(name, 0)
        if lesson >= len(parameter.curriculum):
            raise InputError(
                f"{path} was saved in lesson {lesson + 1} of {name}, which this config lacks. Put it back."
            )
        GlobalTrainingStatus.set_parameter_state(name, StatusType.LESSON_NUM, lesson)


def _check_fit(header: Header, behavior: str, options: RunOptions, path: Path, resuming: bool) -> None:
    settings = options.behaviors[behavior]
    misfits = [
        change
        for change in changes(header.settings, settings.as_dict())
        if _is_structural(change[0], settings, resuming)
    ]
    if header.model_settings and behavior == world_behavior(options):
        saved = ModelSettings.from_text(header.model_settings, str(path)).values
        table = sim.settings_table(behavior)
        misfits += [
            (name, saved[name], value)
            for name, value in model_settings(behavior, options).values.items()
            if saved.get(name, value) != value and (resuming or table[name].role == "fixed")
        ]
    if misfits:
        name, old, new = misfits[0]
        raise InputError(
            f"{path} was trained with {name}: {old}, and now it is {new}. Put it back, or start a new run."
        )


def _is_structural(name: str, settings: TrainerSettings, resuming: bool) -> bool:
    match name.split("."):
        case ["trainer_type"]:
            return resuming
        case ["hyperparameters", key]:
            field = attr.fields_dict(type(settings.hyperparameters)).get(key)
            return resuming and bool(key == "shared_critic" or (field and field.metadata.get(STRUCTURAL)))
        case ["network_settings", key, *_]:
            return key != "deterministic"
        case ["reward_signals", _] | ["reward_signals", _, "network_settings", *_]:
            return resuming
    return False
