"""Saves whole or not at all, and loads what fits or nothing."""

import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, Protocol

import torch
from mlagents.trainers.model_saver.model_saver import BaseModelSaver
from mlagents.trainers.policy.torch_policy import TorchPolicy
from mlagents.trainers.settings import TrainerSettings
from mlagents.trainers.training_status import GlobalTrainingStatus, StatusType

from marine_agents.errors import Fault, InputError
from marine_agents.files import replacing
from marine_agents.runs import ModelSettings, RunFolder
from marine_agents.trainers.checkpoint import Checkpoint, Header, describe_spec
from marine_agents.trainers.export import export_policy

_RANDOM = "Random"
_STEP = "global_step"


class Stateful(Protocol):
    """A state holds only tensors, numbers, text, lists and dictionaries: no NumPy values, which need pickle."""

    def state_dict(self) -> dict[str, Any]: ...

    def load_state_dict(self, state: dict[str, Any], /) -> Any: ...


class Saver(BaseModelSaver):
    carried: ClassVar[dict[str, Callable[[], ModelSettings]]] = {}
    """By behavior, the world settings for its models. Whoever starts the run fills this in, since ML-Agents
    tells a trainer nothing of its environment's parameters."""

    def __init__(self, trainer_settings: TrainerSettings, model_path: str, load: bool = False) -> None:
        self.model_path = model_path
        self.modules: dict[str, Stateful] = {}
        self.extras: dict[str, Stateful] = {}
        """A host's own state: saved with the modules, and loaded only if the checkpoint has it."""
        self._settings = trainer_settings
        self._resume = load
        self._behavior = Path(model_path).name
        self._run = RunFolder(Path(model_path).parent)
        self._policy: TorchPolicy

    def register(self, module: Any) -> None:
        self.modules.update(module.get_modules())
        if isinstance(module, TorchPolicy):
            self._policy = module

    def save_checkpoint(self, behavior_name: str, step: int) -> tuple[str, list[str]]:
        """Replaces the latest checkpoint and the run's model, and keeps a numbered copy of each."""
        numbered = Path(self.model_path, f"{self._behavior}-{step}.pt")
        model = numbered.with_suffix(".onnx")
        self._write(step, self._run.checkpoint(self._behavior), numbered)
        self.export(str(model.with_suffix("")), behavior_name)
        if step:
            self.copy_final_model(str(model))
        self._remove_old_checkpoints(step)
        return str(model), [str(numbered)]

    def save_latest(self, step: int) -> None:
        """Keeps no numbered copy, which would push out those that `checkpoint_interval` asked for."""
        self._write(step, self._run.checkpoint(self._behavior))
        self.export(self.model_path, self._behavior)

    def _write(self, step: int, *paths: Path) -> None:
        self._refuse_non_finite(step)
        settings = self._model_settings()
        header = Header(
            step=step,
            settings=self._settings.as_dict(),
            spec=describe_spec(self._policy.behavior_spec),
            model_settings=settings.to_text() if settings else None,
            lessons=_lessons(),
        )
        states = {name: part.state_dict() for name, part in {**self.modules, **self.extras}.items()}
        content = Checkpoint(header, {**states, _RANDOM: torch.get_rng_state()}).to_bytes()
        try:
            for path in paths:
                with replacing(path) as partial:
                    partial.write_bytes(content)
            write_status(self._run)
        except OSError as error:
            raise _could_not_write(paths[0], error) from error

    def export(self, output_filepath: str, behavior_name: str) -> None:
        export_policy(self._policy, Path(f"{output_filepath}.onnx"), self._model_settings())

    def copy_final_model(self, source_nn_path: str) -> None:
        model = self._run.model(self._behavior)
        try:
            with replacing(model) as partial:
                shutil.copyfile(source_nn_path, partial)
        except OSError as error:
            raise _could_not_write(model, error) from error

    def initialize_or_load(self, policy: TorchPolicy | None = None) -> None:
        latest = self._run.checkpoint(self._behavior)
        # A run that was killed before its first checkpoint resumes by starting.
        if self._resume and latest.exists():
            states = self._read(latest)
            extras = {name: extra for name, extra in self.extras.items() if name in states}
            load_states({**self.modules, **extras}, states, latest)
            if _RANDOM in states:
                torch.set_rng_state(states[_RANDOM])
        elif self._settings.init_path:
            source = Path(self._settings.init_path)
            states = self._read(source)
            networks: dict[str, Stateful] = {
                name: module
                for name, module in self.modules.items()
                if isinstance(module, torch.nn.Module) and name != _STEP and (name in states or name == "Policy")
            }
            load_states(networks, states, source)

    def _read(self, path: Path) -> dict[str, Any]:
        checkpoint = Checkpoint.read(path)
        if checkpoint.header:
            saved, present = _sizes(checkpoint.header.spec), _sizes(describe_spec(self._policy.behavior_spec))
            if saved != present:
                raise InputError(f"{path} was trained with {saved}, but {self._behavior} now has {present}.")
        return checkpoint.states

    def _model_settings(self) -> ModelSettings | None:
        return self.carried[self._behavior]() if self._behavior in self.carried else None

    def _refuse_non_finite(self, step: int) -> None:
        for name, module in self.modules.items():
            if isinstance(module, torch.nn.Module) and not all(
                t.isfinite().all() for t in module.state_dict().values()
            ):
                raise diverged(f"A weight of {name}", step)

    def _remove_old_checkpoints(self, step: int) -> None:
        pattern = re.compile(rf"{re.escape(self._behavior)}-(\d+)\.(pt|onnx)")
        steps = {
            path: int(found[1]) for path in Path(self.model_path).iterdir() if (found := pattern.fullmatch(path.name))
        }
        earlier = sorted({saved for saved in steps.values() if saved <= step})
        # As in ML-Agents, 0 keeps them all.
        old = earlier[: -self._settings.keep_checkpoints]
        for path, saved in steps.items():
            if saved in old:
                path.unlink()


def load_states(modules: dict[str, Stateful], states: dict[str, Any], source: Path) -> None:
    for name, module in modules.items():
        try:
            module.load_state_dict(states[name])
        except (KeyError, ValueError, TypeError, RuntimeError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else " ".join(str(error).split())[:300]
            raise InputError(
                f"{source} does not fit {name}: {cause}. Use the settings it was trained with, or start a new run."
            ) from None


def write_status(run: RunFolder) -> None:
    """ML-Agents writes its lessons only at exit, and in place."""
    with replacing(run.status) as partial:
        GlobalTrainingStatus.save_state(str(partial))


def diverged(quantity: str, step: int) -> Fault:
    return Fault(
        f"{quantity} is NaN or infinite at step {step:,}. The last checkpoint is kept. "
        "Check the environment's observations and rewards, or lower learning_rate, then use --resume."
    )


def _could_not_write(path: Path, error: OSError) -> Fault:
    return Fault(f"Could not write {path}: {error.strerror}. The last checkpoint is whole: make room and use --resume.")


def _lessons() -> dict[str, int]:
    key = StatusType.LESSON_NUM.value
    return {name: status[key] for name, status in GlobalTrainingStatus.saved_state.items() if key in status}


def _sizes(spec: dict[str, Any]) -> str:
    return (
        f"sensors {[sensor['shape'] for sensor in spec['sensors']]}, {spec['continuous_actions']} continuous actions "
        f"and discrete branches {spec['discrete_branches']}"
    )
