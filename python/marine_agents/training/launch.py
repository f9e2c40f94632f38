"""`train`: checks everything, claims the run's folder, and drives the chosen host."""

import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import torch
from mlagents.torch_utils import set_torch_config
from mlagents.trainers.behavior_id_utils import BehaviorIdentifiers
from mlagents.trainers.exception import UnityTrainerException
from mlagents.trainers.stats import StatsReporter, TensorboardWriter
from mlagents.trainers.training_status import GlobalTrainingStatus
from torch.utils.tensorboard import SummaryWriter

from marine_agents.errors import InputError
from marine_agents.trainers.cores import cores
from marine_agents.trainers.interrupts import interrupts
from marine_agents.trainers.segment_trainer import SegmentTrainer
from marine_agents.training.claim import models_carrying_settings, record_run
from marine_agents.training.config import Config, is_ours, naming
from marine_agents.training.controller import Controller, Trainers
from marine_agents.training.embedded.loop import EmbeddedLoop
from marine_agents.training.embedded.stock import WorldsManager
from marine_agents.training.embedded.task import Task
from marine_agents.training.progress import Progress, Summary
from marine_agents.training.request import Plan, Request
from marine_agents.training.resuming import prepare_initialization, prepare_resume

if TYPE_CHECKING:
    from marine_agents.scenarios import ScenarioOptions


@dataclass(frozen=True)
class TrainingResult:
    folder: Path
    model: Path
    seed: int
    steps: int
    seconds: float
    """From this call's first step to its last checkpoint."""
    history: list[Summary]
    stopped_by: signal.Signals | None
    """Ctrl-C or SIGTERM, if one ended the run early. It was saved first."""


def train(
    config: Config,
    *,
    run_id: str | None = None,
    results_dir: str | Path | None = None,
    seed: int | None = None,
    max_steps: int | None = None,
    resume: bool = False,
    force: bool = False,
    initialize_from: str | None = None,
    parameters: Mapping[str, float] | None = None,
    scenario: str | None = None,
    scenario_options: "ScenarioOptions | None" = None,
    editor: bool = False,
    env: str | Path | None = None,
    num_envs: int | None = None,
    threads: int | None = None,
    quiet: bool = False,
    on_summary: Callable[[Summary], bool | None] | None = None,
) -> TrainingResult:
    """Trains as `marine train` does, whose options these are; `parameters` is `--set`.

    `config` is a shipped name, a YAML file, or a dictionary such as `read_config` returns. `on_summary` is called
    every `summary_freq` steps, and ends the run by returning True. ML-Agents keeps global state, so a process trains
    one run at a time.
    """
    if threads is not None and threads < 1:
        raise InputError(f"--threads must be 1 or more, not {threads}.")
    GlobalTrainingStatus.saved_state.clear()
    request = Request(
        config, run_id, results_dir, seed, max_steps, resume, force, initialize_from,
        parameters, scenario, scenario_options, editor, env, num_envs,
    )  # fmt: skip
    plan = request.plan()
    folder, options = plan.folder, plan.options
    torch.set_default_device(None)  # ML-Agents leaves CUDA as torch's default when it is then asked for the CPU
    set_torch_config(options.torch_settings)
    cores.use(threads)
    behavior = next(iter(options.behaviors))
    with naming(config):
        task = _checked_task(plan, behavior) if request.embedded else None
    if not task:
        from marine_agents.training.unity.players import check_host

        check_host(options)
    if resume and not folder.path.is_dir():
        raise InputError(f"There is no run {folder.path} to resume. Check --run-id, or leave out --resume.")
    if not (resume and folder.behaviors()):
        prepare_initialization(options)
    progress = Progress(options.behaviors[behavior].max_steps, quiet, on_summary)
    with folder.locked(), interrupts.handled(), models_carrying_settings(options):
        saved_steps = {}
        if resume:
            saved_steps = prepare_resume(folder, options)
        elif force or not folder.is_used():
            folder.clear(options.behaviors)
        else:
            raise InputError(f"{folder.path} exists. Pass --resume, --force to replace it, or another --run-id.")
        progress.say(f"Training {', '.join(options.behaviors)} in {folder.path}, with seed {plan.record.seed}.")
        for change in record_run(folder, plan.record):
            progress.say(change)
        with _reporting(plan, progress, saved_steps):
            steps = _drive(plan, task, progress)
        stopped_by = signal.Signals(interrupts.received) if interrupts.received else None
    model = folder.model(behavior)
    return TrainingResult(folder.path, model, plan.record.seed, steps, progress.seconds, progress.history, stopped_by)


def _checked_task(plan: Plan, behavior: str) -> Task:
    """Builds the worlds and the networks once, so that what they refuse is refused before --force removes anything."""
    task = Task(behavior, plan.options, plan.scenarios)
    try:
        identifiers = BehaviorIdentifiers.from_name_behavior_id(task.behavior_id)
        Trainers(plan.options).generate(behavior).create_policy(identifiers, task.spec)
    except UnityTrainerException as error:
        raise InputError(str(error)) from None
    return task


def _drive(plan: Plan, task: Task | None, progress: Progress) -> int:
    """Returns the step reached."""
    options, seed = plan.options, plan.record.seed
    trainers = Trainers(options)
    if task and is_ours(options.behaviors[task.behavior]):
        np.random.seed(seed)
        torch.manual_seed(seed)
        trainer = trainers.generate(task.behavior)
        assert isinstance(trainer, SegmentTrainer)
        with suppress(KeyboardInterrupt):
            EmbeddedLoop(task, trainer, trainers.param_manager).run(progress)
        return trainer.get_step
    from marine_agents.training.unity.byte_frames import frames_as_bytes
    from marine_agents.training.unity.players import Players

    controller = Controller(trainers, progress)
    host = closing(WorldsManager(task)) if task else Players(options, seed)
    with suppress(KeyboardInterrupt), frames_as_bytes(options), host as manager:
        controller.start_learning(manager)
    return controller.step


@contextmanager
def _reporting(plan: Plan, progress: Progress, saved_steps: dict[str, int]) -> Iterator[None]:
    tensorboard = TensorboardWriter(str(plan.folder.path), hidden_keys=["Is Training", "Step"])
    for behavior, step in saved_steps.items():
        # A killed run's curves go on past its checkpoint.
        tensorboard.summary_writers[behavior] = SummaryWriter(plan.folder.path / behavior, purge_step=step + 1)
    earlier, StatsReporter.writers = StatsReporter.writers, [tensorboard, progress]
    StatsReporter.stats_dict.clear()
    try:
        yield
    finally:
        progress.stop()
        StatsReporter.writers = earlier
        for writer in tensorboard.summary_writers.values():
            with suppress(OSError):  # a full disk has been reported already
                writer.close()
