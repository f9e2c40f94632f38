import json
import shutil
import signal
from pathlib import Path

import pytest
import torch

from marine_agents.trainers.segment_trainer import SegmentTrainer
from marine_agents.training import train
from training_helpers import (
    carried_by,
    checkpoint_of,
    contents,
    curriculum,
    same_weights,
    tiny_aerdpg,
    tiny_pond,
    written,
)

STORED_RUN = Path(__file__).parent / "samples/run"


def pond_with_lessons():
    config = tiny_pond(max_steps=640)
    config["environment_parameters"]["obship_count"] = curriculum(20, 2)
    config["environment_parameters"]["reef_count"] = {"sampler_type": "gaussian", "sampler_parameters": {"mean": 9}}
    return config


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    return train(tiny_pond(), results_dir=tmp_path_factory.mktemp("finished"), run_id="run").folder


@pytest.fixture
def run(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "results/run")


def train_again(marine, run, config, *arguments):
    path = written(run.parents[1] / "config.yaml", config)
    return marine("train", path, "--results-dir", run.parent, "--run-id", run.name, *arguments)


@pytest.mark.parametrize(
    ("config", "stop"), [(pond_with_lessons(), signal.SIGTERM), (tiny_aerdpg(), signal.SIGINT)], ids=["pond", "aerdpg"]
)
@pytest.mark.usefixtures("two_lanes")
def test_a_signal_saves_and_the_resumed_run_equals_an_unbroken_one(marine, tmp_path, monkeypatch, config, stop):
    run = tmp_path / "results/run"
    whole = train(config, results_dir=run.parent, run_id="whole")
    halfway, take_in = whole.steps // 2, SegmentTrainer.take_in

    def interrupted(trainer, segments):
        if trainer.get_step + len(segments) == halfway:
            signal.raise_signal(stop)
        take_in(trainer, segments)

    monkeypatch.setattr(SegmentTrainer, "take_in", interrupted)
    assert train_again(marine, run, config).code == 128 + stop
    assert checkpoint_of(run).header.step == halfway
    (run / "run_logs/training_status.json").write_text("{")  # the lessons are in the checkpoint too
    assert train_again(marine, run, config, "--resume").code == 0
    assert checkpoint_of(run).header == checkpoint_of(whole.folder).header
    assert same_weights(run, whole.folder)


def test_checkpoints_come_by_time_and_by_steps_and_old_ones_go(tmp_path):
    config, saved = tiny_pond(checkpoint_interval=100, keep_checkpoints=2), []
    config["behaviors"]["Usv"]["hyperparameters"]["checkpoint_seconds"] = 0
    train(config, results_dir=tmp_path, on_summary=lambda _: saved.append(checkpoint_of(tmp_path / "run").header.step))
    assert saved == [0, 64, 128, 192]
    numbered = sorted(path.name for path in tmp_path.glob("run/Usv/Usv-*"))
    assert numbered == ["Usv-128.onnx", "Usv-128.pt", "Usv-256.onnx", "Usv-256.pt"]


@pytest.mark.parametrize(
    ("config", "arguments", "named"),
    [
        (tiny_pond(network_settings={"hidden_units": 32}), [], "network_settings.normalize: True"),
        (tiny_pond(reward_signals={"extrinsic": {}}), [], "reward_signals.rnd"),
        (tiny_pond(hyperparameters={}), [], "shared_critic"),
        (tiny_pond(trainer_type="ppo", hyperparameters={}), [], "trainer_type"),
        (tiny_pond(), ["--set", "view_cells=30"], "view_cells"),
        (tiny_pond(), ["--seed", 2], "seed 1, not 2"),
        (tiny_aerdpg(), [], "trained Usv"),
    ],
)
def test_settings_that_do_not_fit_are_refused_by_name(marine, run, config, arguments, named):
    before = contents(run)
    outcome = train_again(marine, run, config, "--resume", *arguments)
    assert (outcome.code, named in outcome.err) == (2, True)
    assert contents(run) == before


def test_settings_that_fit_may_change_and_are_listed(marine, run):
    config = tiny_pond(max_steps=320)
    config["env_settings"]["num_areas"] = 8
    config["environment_parameters"]["uav_noise_cells"] = 0.1
    outcome = train_again(marine, run, config, "--resume")
    assert "uav_noise_cells was 0.2, and is now 0.1" in outcome.out
    assert "num_areas was 4, and is now 8" in outcome.out
    assert checkpoint_of(run).header.step == 320


def test_a_run_killed_before_its_first_checkpoint_resumes_by_starting(marine, run, finished):
    shutil.rmtree(run / "Usv")
    assert "is missing" in train_again(marine, run, tiny_pond(), "--resume").err  # its model would be lost
    (run / "Usv.onnx").rename(run / ".partial-1-Usv.onnx")
    assert train_again(marine, run, tiny_pond(), "--resume").code == 0
    assert same_weights(run, finished)
    assert not list(run.glob(".partial*"))


def test_a_run_that_never_began_does_not_block_its_id(marine, run):
    shutil.rmtree(run / "Usv")
    (run / "Usv.onnx").unlink()
    assert train_again(marine, run, tiny_pond(max_steps=64)).code == 0


def test_only_force_replaces_a_run_and_it_removes_nothing_else(marine, run):
    neighbour = shutil.copytree(run, run.with_name("run2"))
    (run / "notes.txt").write_text("mine")
    before, beside = contents(run), contents(neighbour)
    assert "--force" in train_again(marine, run, tiny_pond()).err
    assert train_again(marine, run, tiny_pond(max_steps=-1), "--force").code == 2
    assert train_again(marine, run, tiny_pond(), "--force", "--initialize-from", "run").code == 2
    assert contents(run) == before
    assert train_again(marine, run, tiny_pond(max_steps=64), "--force").code == 0
    assert sorted(path.name for path in run.glob("Usv/*.pt")) == ["Usv-0.pt", "Usv-64.pt", "checkpoint.pt"]
    assert (run / "notes.txt").read_text() == "mine"
    assert contents(neighbour) == beside


class Planted:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.mark.parametrize("damage", ["truncated", "code", "newer", "lacks a module"])
def test_a_bad_checkpoint_is_refused_and_runs_no_code(marine, run, damage):
    path = run / "Usv/checkpoint.pt"
    states = torch.load(path)
    if damage == "code":
        states["Policy"] = Planted(run / "planted")
    elif damage == "newer":
        states["marine_agents"] = json.dumps({"format": 2})
    else:
        del states["Policy"]
    torch.save(states, path)
    if damage == "truncated":
        path.write_bytes(path.read_bytes()[:1000])
    named = {"newer": "format 2", "lacks a module": "lacks 'Policy'"}.get(damage, "damaged")
    for outcome in (train_again(marine, run, tiny_pond(), "--resume"), marine("export", run)):
        assert (outcome.code, named in outcome.err) == (2, True)
    assert not (run / "planted").exists()


def test_the_stored_checkpoint_resumes_and_exports(marine, tmp_path):
    run = shutil.copytree(STORED_RUN, tmp_path / "results/run")
    header = checkpoint_of(run).header
    assert marine("export", run).code == 0
    assert carried_by(run / "Auv.onnx").behavior == "Auv"
    config = {"behaviors": {"Auv": header.settings}, "env_settings": {"num_areas": 2}}
    assert train_again(marine, run, config, "--resume", "--max-steps", 2 * header.step).code == 0
    assert checkpoint_of(run).header.step == 2 * header.step
