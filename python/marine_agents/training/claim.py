"""Takes hold of a run's folder, the same way for `marine train` and `mlagents-learn`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import yaml
from mlagents.trainers.settings import RunOptions

from marine_agents.files import write_text
from marine_agents.runs import RunFolder, RunRecord
from marine_agents.trainers.saver import Saver, write_status
from marine_agents.training.resuming import changes
from marine_agents.training.world_settings import model_settings, world_behavior

_NOT_TRAINING = ("checkpoint_settings", "engine_settings", "debug")


def earlier_record(folder: RunFolder) -> RunRecord | None:
    return RunRecord.read(folder.record) if folder.record.exists() else None


def settings_of(options: RunOptions) -> dict[str, object]:
    """As JSON and YAML give them back: lists for tuples, and nothing shared."""
    return json.loads(json.dumps(options.as_dict()))


def record_run(folder: RunFolder, record: RunRecord) -> list[str]:
    """Writes what the run is trained with, and says what differs from when it last ran."""
    earlier = earlier_record(folder)
    record.write(folder.record)
    write_text(folder.configuration, yaml.safe_dump(record.settings, sort_keys=False))
    write_status(folder)
    return [
        f"{name.removesuffix('.curriculum')} " + ("has changed." if old == new else f"was {old}, and is now {new}.")
        for name, old, new in changes((earlier or record).settings, record.settings)
        if not name.startswith(_NOT_TRAINING)
    ]


@contextmanager
def models_carrying_settings(options: RunOptions) -> Iterator[None]:
    if behavior := world_behavior(options):
        Saver.carried[behavior] = partial(model_settings, behavior, options)
    try:
        yield
    finally:
        Saver.carried.clear()
