"""Whole runs against the stand-in player, by unmodified `mlagents-learn` and by `marine train`."""

import signal
import sys
from functools import partial

import psutil
import pytest
import yaml
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from marine_agents.trainers.checkpoint import Checkpoint
from stand_in.checks import assert_loopback_only, assert_players_end, is_gone, wait_for
from stand_in.launch import MARINE, MLAGENTS_LEARN, build_player, free_ports, running

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-in poses as a Linux build")

TRAINERS = {
    "Usv": {
        "trainer_type": "pond",
        "time_horizon": 16,
        "hyperparameters": {
            "batch_size": 128,
            "buffer_size": 512,
            "num_epoch": 2,
            "learning_rate": 3e-3,
            "shared_critic": True,
            "rnd_warmup_steps": 512,
        },
        "network_settings": {"hidden_units": 32, "num_layers": 1, "vis_encode_type": "simple"},
        "reward_signals": {"extrinsic": {"gamma": 0.9}, "rnd": {"strength": 0.01}},
    },
    "Auv": {
        "trainer_type": "aerdpg",
        "time_horizon": 10,
        "hyperparameters": {
            "batch_size": 64,
            "steps_per_update": 4,
            "learning_rate": 2e-3,
            "actor_learning_rate": 1e-3,
            "tau": 0.02,
            "return_steps": 6,
            "observation_scale": 4,
        },
        "network_settings": {"hidden_units": 32, "num_layers": 2},
        "reward_signals": {"extrinsic": {"gamma": 0.85}},
    },
}
SHORT_EPISODES = {
    "Usv": {
        "chart_pixels": 36,
        "map_cells": 40,
        "voyage_share": 0.5,
        "reef_count": 0,
        "current_share": {"sampler_type": "uniform", "sampler_parameters": {"min_value": 0, "max_value": 0.125}},
    },
    "Auv": {"episode_s": 4, "start_offset_m": 0.5},
}
# The setting that the curriculum moves, and its value in each lesson.
LESSONS = {"Usv": ("obship_count", 0.0, 1.0), "Auv": ("target_speed_mps", 0.125, 0.25)}
SECOND_LESSON_STEP = 1500


class Run:
    def __init__(self, folder, behavior):
        self.folder, self.behavior = folder, behavior
        self.path, self.config, self.output = folder / "run", folder / "config.yaml", folder / "output.txt"

    def configure(self, max_steps, checkpoint_interval=10**9, **environment):
        name, first, second = LESSONS[self.behavior]
        done = {"measure": "progress", "behavior": self.behavior, "threshold": min(SECOND_LESSON_STEP / max_steps, 1)}
        lessons = [
            {"name": "first", "value": first, "completion_criteria": done},
            {"name": "second", "value": second},
        ]
        schedule = {"max_steps": max_steps, "summary_freq": 2000, "checkpoint_interval": checkpoint_interval}
        contents = {
            "behaviors": {self.behavior: {**TRAINERS[self.behavior], **schedule}},
            "env_settings": {"num_areas": 16, "seed": 1, **environment},
            "environment_parameters": {**SHORT_EPISODES[self.behavior], name: {"curriculum": lessons}},
        }
        self.config.write_text(yaml.safe_dump(contents))

    def arguments(self, *more):
        return [str(part) for part in (self.config, "--results-dir", self.folder, "--run-id", "run", *more)]

    def player(self, *arguments):
        return build_player(self.folder, self.behavior, *arguments)

    def mlagents_learn(self, *more, players=0, fault=()):
        if players:
            more += ("--env", self.player(*fault), "--no-graphics", "--num-envs", players)
            more += ("--base-port", free_ports(players))
        return running([*MLAGENTS_LEARN, *self.arguments(*more)], self.output)

    def checkpoint(self):
        return Checkpoint.read(self.path / self.behavior / "checkpoint.pt")

    def has_saved(self, step, trainer):
        assert trainer.poll() is None, self.output.read_text()
        return (self.path / self.behavior / "checkpoint.pt").exists() and self.checkpoint().header.step >= step

    def curve(self, name):
        return [event.value for event in EventAccumulator(str(self.path / self.behavior)).Reload().Scalars(name)]

    def player_log(self, index=0):
        return (self.path / "run_logs" / f"Player-{index}.log").read_text()


def test_mlagents_learn_teaches_pond_on_two_players_between_two_embedded_sittings(tmp_path, marine):
    run = Run(tmp_path, "Usv")
    run.configure(max_steps=512)
    assert marine("train", *run.arguments()).code == 0

    run.configure(max_steps=12_000)
    with run.mlagents_learn("--resume", players=2) as trainer:
        assert trainer.wait() == 0, run.output.read_text()
    arrivals = run.curve("Outcome/Arrived")
    improved = min(arrivals[:2]) + 0.25
    assert arrivals[-1] > improved
    assert min(run.curve("Shield/Masking")[1:]) > 0
    assert run.curve("Environment/Lesson Number/obship_count")[-1] == 1
    assert "Uniform(low=0.0, high=0.125)" in run.player_log(1)
    assert "'obship_count': 1.0" in run.player_log(1)
    assert_players_end(run.path, count=2)

    learnt = run.checkpoint().header.step
    run.configure(max_steps=learnt + 2000)
    code, out, _ = marine("train", *run.arguments("--resume"))
    assert (code, f"Resuming at step {learnt:,}" in out) == (0, True)
    assert run.curve("Outcome/Arrived")[-1] > improved
    assert (run.path / "Usv.onnx").exists()


def test_mlagents_learn_teaches_aerdpg(tmp_path):
    run = Run(tmp_path, "Auv")
    run.configure(max_steps=12_000)
    with run.mlagents_learn(players=1) as trainer:
        assert trainer.wait() == 0, run.output.read_text()
    errors = run.curve("Tracking/Final Error")
    assert errors[-1] < errors[0] / 4
    assert (run.path / "Auv.onnx").exists()


@pytest.mark.usefixtures("editor_port")
@pytest.mark.parametrize("behavior", ["Usv", "Auv"])
def test_a_killed_mlagents_learn_leaves_nothing_running_and_resumes_in_the_editor(tmp_path, behavior):
    run = Run(tmp_path, behavior)
    run.configure(max_steps=10**6, checkpoint_interval=2000)
    with run.mlagents_learn(players=1) as trainer:
        wait_for(partial(run.has_saved, 2000, trainer))
        assert_loopback_only(trainer.pid, at_least=1)
        worker_and_player = psutil.Process(trainer.pid).children(recursive=True)
        trainer.kill()
        trainer.wait()
    assert len(worker_and_player) == 2
    wait_for(lambda: all(is_gone(process.pid) for process in worker_and_player))
    killed = run.checkpoint()

    run.configure(max_steps=10**6)
    editor_log = tmp_path / "editor.txt"
    with run.mlagents_learn("--resume") as trainer, running([str(run.player())], editor_log) as editor:
        wait_for(lambda: trainer.poll() is not None or "Mean Reward" in run.output.read_text())
        trainer.send_signal(signal.SIGTERM)
        assert trainer.wait() == 0, run.output.read_text()
        assert editor.wait() == 0
    name, first, second = LESSONS[behavior]
    assert f"'{name}': {second}" in editor_log.read_text()
    assert f"'{name}': {first}" not in editor_log.read_text()
    stopped = run.checkpoint()
    assert stopped.header.step > killed.header.step
    assert stopped.header.lessons == killed.header.lessons == {**dict.fromkeys(SHORT_EPISODES[behavior], 0), name: 1}
    # An optimiser that began again would have taken fewer steps in the second sitting alone.
    assert adam_steps(stopped) > adam_steps(killed) * 0.9 * stopped.header.step / killed.header.step > 0


def adam_steps(checkpoint):
    if "Optimizer:adam" in checkpoint.states:
        return checkpoint.states["Optimizer:adam"]["steps"][0]
    return checkpoint.states["Optimizer:critic_adam"]["steps"]


def test_a_player_that_hangs_under_mlagents_learn_is_reported_and_killed(tmp_path):
    run = Run(tmp_path, "Auv")
    # Longer than the 10 s for which ML-Agents waits for a worker, as its default is.
    run.configure(max_steps=10**6, max_lifetime_restarts=0, timeout_wait=12)
    with run.mlagents_learn(players=1, fault=("--fault", "hang", "--fault-step", "50")) as trainer:
        assert trainer.wait() == 1
    message = run.output.read_text().partition("marine: ")[2]
    assert "took too long to respond" in message
    assert "Hanging" in message
    assert run.checkpoint().header.step >= 480
    assert_players_end(run.path, count=1)


def test_marine_train_saves_when_its_player_dies_and_goes_on_from_there(tmp_path, marine):
    run = Run(tmp_path, "Usv")
    run.configure(max_steps=2000)
    code, _, err = marine("train", *run.arguments("--env", run.player("--fault", "crash", "--fault-step", "60")))
    assert (code, "Player 0 exited with code 134" in err, "Crash!!!" in err) == (1, True, True)
    saved = run.checkpoint().header.step
    assert saved >= 512

    code, out, _ = marine("train", *run.arguments("--resume", "--env", run.player(), "--num-envs", 2))
    assert (code, f"Resuming at step {saved:,}" in out) == (0, True)
    assert run.checkpoint().header.step >= 2000
    assert_players_end(run.path, count=2)


def test_marine_train_saves_and_ends_its_players_on_sigterm(tmp_path):
    run = Run(tmp_path, "Auv")
    run.configure(max_steps=10**6)
    with running([*MARINE, "train", *run.arguments("--env", run.player(), "--num-envs", 2)], run.output) as trainer:
        wait_for(lambda: trainer.poll() is not None or "steps/s" in run.output.read_text())
        trainer.send_signal(signal.SIGTERM)
        trainer.wait()
    assert run.checkpoint().header.step >= 2000, run.output.read_text()
    assert_players_end(run.path, count=2)
