"""Gives a plain `mlagents-learn` run what `marine train` has: checks, a lock, a record, signals, world settings.

ML-Agents hands its whole configuration only to `mlagents.stats_writer` plugins, so this is one, which writes no
statistics. It is loaded for every run in the environment, and leaves alone those that are not ours.
"""

import atexit
import os
import sys
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from types import TracebackType

from mlagents.trainers.cli_utils import StoreConfigFile
from mlagents.trainers.settings import RunOptions
from mlagents.trainers.stats import StatsWriter

from marine_agents.errors import Fault, InputError
from marine_agents.runs import RunFolder, RunRecord
from marine_agents.trainers.cores import cores
from marine_agents.trainers.export import stamp_model
from marine_agents.trainers.interrupts import interrupts
from marine_agents.training.claim import models_carrying_settings, record_run, settings_of
from marine_agents.training.config import check_options, is_ours, naming, read_config
from marine_agents.training.resuming import prepare_initialization, prepare_resume
from marine_agents.training.world_settings import check_world_settings, model_settings, world_behavior

_held = ExitStack()


def register(options: RunOptions) -> list[StatsWriter]:
    _held.close()  # of an earlier run in this process
    trainers = [*options.behaviors.values(), *filter(None, [options.default_settings])]
    if any(map(is_ours, trainers)):
        try:
            _take_charge(options)
        except (InputError, Fault, OSError) as error:
            _refuse(error, options)
    elif behavior := world_behavior(options):
        _held.callback(_stamp_stock_model, behavior, options)
    atexit.register(_held.close)
    return []


def _take_charge(options: RunOptions) -> None:
    from marine_agents.training.unity.byte_frames import frames_as_bytes
    from marine_agents.training.unity.orphans import end_workers_with_trainer
    from marine_agents.training.unity.waiting import wait_without_spinning

    run = options.checkpoint_settings
    config = getattr(StoreConfigFile, "trainer_config_path", None)
    if config:
        read_config(Path(config))
    with naming(config or {}):
        check_options(options)
        if behavior := world_behavior(options):
            check_world_settings(behavior, options)
    folder = RunFolder.named(Path(run.results_dir), run.run_id)
    if not run.resume:
        prepare_initialization(options)
    _held.enter_context(folder.locked())
    if run.resume:
        prepare_resume(folder, options)
    elif run.force:
        folder.clear(options.behaviors)
    if not run.inference:
        for change in record_run(folder, RunRecord("unity", _seed(options), settings_of(options))):
            print(change)
    _held.enter_context(models_carrying_settings(options))
    _held.enter_context(interrupts.handled())
    _held.enter_context(frames_as_bytes(options))
    sys.excepthook = partial(_show_without_traceback, folder)
    cores.use()
    end_workers_with_trainer()
    wait_without_spinning()


def _seed(options: RunOptions) -> int:
    """A seed that `mlagents-learn` drew at random stands only in the arguments of its `run_training`."""
    frame = sys._getframe()
    while frame.f_back and "run_seed" not in frame.f_locals:
        frame = frame.f_back
    return int(frame.f_locals.get("run_seed", options.env_settings.seed))


def _refuse(error: Exception, options: RunOptions) -> None:
    """ML-Agents swallows whatever a plugin raises, even SystemExit, and would train on."""
    print(f"marine: {error}", file=sys.stderr, flush=True)
    sys.stdout.flush()
    _held.close()
    with suppress(OSError):  # It has made these, and if empty they would only block the next try.
        Path(options.checkpoint_settings.run_logs_dir).rmdir()
        Path(options.checkpoint_settings.write_path).rmdir()
    os._exit(getattr(error, "exit_code", Fault.exit_code))


def _show_without_traceback(
    folder: RunFolder, kind: type[BaseException], error: BaseException, traceback: TracebackType | None
) -> None:
    from marine_agents.training.unity.stock_failures import explained

    error = explained(error, folder.logs)
    if not isinstance(error, InputError | Fault | OSError):
        sys.__excepthook__(kind, error, traceback)
        return
    print(f"marine: {error}", file=sys.stderr)
    sys.exit(getattr(error, "exit_code", Fault.exit_code))


def _stamp_stock_model(behavior: str, options: RunOptions) -> None:
    """A stock trainer's model of our scene needs its world settings too. Unknown settings mean another's scene."""
    model = RunFolder(Path(options.checkpoint_settings.write_path)).model(behavior)
    if model.exists() and not options.checkpoint_settings.inference:
        with suppress(InputError, Fault):
            check_world_settings(behavior, options)
            stamp_model(model, model_settings(behavior, options))
