"""Each fault gives a message, and leaves a checkpoint from which the run goes on."""

import errno
from pathlib import Path

import numpy as np
import pytest
import torch

from marine_agents.runs import RunFolder
from marine_agents.sim import Worlds
from marine_agents.trainers.segment_trainer import SegmentTrainer
from training_helpers import checkpoint_of, contents, tiny_aerdpg, tiny_pond, written


def full_disk(patch):
    write = Path.write_bytes

    def write_half(path, content):
        write(path, content[: len(content) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")

    patch.setattr(Path, "write_bytes", write_half)


def broken_exporter(patch):
    patch.setattr(torch.onnx, "export", lambda *_, **__: 1 / 0)


def nan_rewards(patch):
    step = Worlds.step
    patch.setattr(Worlds, "step", lambda worlds, actions: step(worlds, actions) or worlds.reward.fill(np.nan))


FAULTS = {
    "full disk": (full_disk, "No space left", 128),
    "failed export": (broken_exporter, "Could not export", 256),
    "nan": (nan_rewards, "NaN or infinite", 128),
}


@pytest.mark.parametrize(
    ("fault", "config"), [*((fault, tiny_pond) for fault in FAULTS), ("nan", tiny_aerdpg), ("full disk", tiny_aerdpg)]
)
def test_a_fault_is_reported_and_the_last_checkpoint_is_whole(marine, tmp_path, monkeypatch, fault, config):
    cause, message, saved_step = FAULTS[fault]
    settings = config()
    next(iter(settings["behaviors"].values()))["checkpoint_interval"] = 128
    command = ("train", written(tmp_path / "run.yaml", settings), "--results-dir", tmp_path)
    take_in = SegmentTrainer.take_in
    with monkeypatch.context() as patch:

        def fail_later(trainer, segments):
            take_in(trainer, segments)
            if trainer.get_step == 192:
                cause(patch)

        patch.setattr(SegmentTrainer, "take_in", fail_later)
        outcome = marine(*command)
    assert (outcome.code, message in outcome.err) == (1, True)
    assert checkpoint_of(tmp_path / "run").header.step == saved_step
    assert not list(tmp_path.rglob(".partial*"))
    assert marine(*command, "--resume").code == 0
    assert checkpoint_of(tmp_path / "run").header.step == 256


def test_a_broken_exporter_shows_before_the_first_step(marine, tmp_path, monkeypatch):
    broken_exporter(monkeypatch)
    monkeypatch.delattr(Worlds, "step")
    assert "Could not export" in marine("train", "usv_pond", "--results-dir", tmp_path).err


@pytest.mark.parametrize("flag", ["--resume", "--force"])
def test_a_second_command_leaves_a_running_run_alone(marine, tmp_path, flag):
    folder = RunFolder(tmp_path / "usv_pond")
    with folder.locked():
        folder.logs.mkdir()
        (folder.logs / "Player-0.log").write_text("running")
        before = contents(folder.path)
        outcome = marine("train", "usv_pond", "--results-dir", tmp_path, flag)
    assert (outcome.code, "in use" in outcome.err) == (2, True)
    assert contents(folder.path) == before
