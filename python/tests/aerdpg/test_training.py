"""AERDPG through the embedded loop."""

import shutil
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from mlagents.trainers.settings import TrainerSettings

from marine_agents.errors import Fault, InputError
from marine_agents.evaluation.underwater import evaluate
from marine_agents.pilots import load_pilot
from marine_agents.scenarios import load_cases
from marine_agents.trainers.aerdpg.actor import Actor
from marine_agents.trainers.aerdpg.trainer import AerdpgTrainer
from marine_agents.trainers.checkpoint import Checkpoint, rebuild_spec
from marine_agents.training import read_config, train

UNITY_OPERATORS = {"Add", "Concat", "Constant", "Gemm", "Identity", "Mul", "Relu", "Reshape", "Slice", "Tanh"}
STORED_RUN = Path(__file__).parent / "stored_run"


def config(worlds=8, network=None, **hyperparameters):
    """The shipped config, made small."""
    document = read_config("auv_aerdpg")
    behavior = document["behaviors"]["Auv"]
    behavior["hyperparameters"].update({"buffer_size": 600, "buffer_init_steps": 0, **hyperparameters})
    behavior["network_settings"].update(network or {})
    behavior.update(max_steps=1600, summary_freq=400)
    document["env_settings"]["num_areas"] = worlds
    return document


def run(folder, document, run_id="run", **options):
    return train(document, results_dir=folder, run_id=run_id, seed=1, threads=1, quiet=True, **options)


def states(result):
    return Checkpoint.read(result.folder / "Auv" / "checkpoint.pt").states


def tracking_error(result):
    evaluation = evaluate(load_pilot(result.model, "Auv"), "auv-track", load_cases("auv-track", episodes=20))
    return evaluation.metrics["mean_error_m"].mean()


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return run(tmp_path_factory.mktemp("results"), learning_config(), max_steps=25_600)


def learning_config():
    return config(32, buffer_size=50_000, steps_per_update=8, tau=0.02, learning_rate_schedule="constant")


def test_it_learns_to_track_and_a_resumed_run_keeps_its_skill(trained, tmp_path):
    assert tracking_error(trained) < 0.03
    shutil.copytree(trained.folder, tmp_path / "run")
    resumed = run(tmp_path, learning_config(), max_steps=28_800, resume=True)
    assert len(states(resumed)["Optimizer:replay"]["priorities"]["priorities"]) == 28_800
    assert tracking_error(resumed) < 0.03


def test_the_model_gives_the_actors_noise_free_action_with_unitys_operators(trained):
    assert {node.op_type for node in onnx.load(trained.model).graph.node} <= UNITY_OPERATORS
    checkpoint = Checkpoint.read(trained.folder / "Auv" / "checkpoint.pt")
    settings = TrainerSettings.structure(checkpoint.header.settings, TrainerSettings)
    actor = Actor(rebuild_spec(checkpoint.header.spec), settings.network_settings, settings.hyperparameters)
    actor.load_state_dict(checkpoint.states["Policy"])
    state = torch.randn(7, 9) / 20
    outputs = ["continuous_actions", "deterministic_continuous_actions"]
    for actions in onnxruntime.InferenceSession(trained.model).run(outputs, {"obs_0": state.numpy()}):
        assert np.allclose(actions, actor([state])[2], atol=1e-4)


@pytest.mark.parametrize(("replay", "share"), [("uniform", 0), ("prioritized", 1)])
def test_the_replay_setting_fixes_lambda(tmp_path, monkeypatch, replay, share):
    learn, seen = AerdpgTrainer.learn, []
    monkeypatch.setattr(AerdpgTrainer, "learn", lambda *given: seen.append(learn(*given)) or seen[-1])
    run(tmp_path, config(replay=replay))
    assert {figures["Replay/Lambda"] for figures in seen} == {share}


def test_a_stopped_run_ends_with_the_same_weights(tmp_path):
    document = config(network={"normalize": True}, mirror_observations=[], mirror_actions=[], steps_per_update=7)
    whole = run(tmp_path, document, "whole")
    assert run(tmp_path, document, on_summary=lambda summary: summary.step >= 800).steps == 800
    resumed = run(tmp_path, document, resume=True)
    for name in ("Policy", "Optimizer:actor", "Optimizer:critic"):
        torch.testing.assert_close(states(resumed)[name], states(whole)[name], rtol=0, atol=0)


def test_a_stored_run_resumes(tmp_path):
    shutil.copytree(STORED_RUN, tmp_path / "run")
    stored = Checkpoint.read(STORED_RUN / "Auv" / "checkpoint.pt").states["Optimizer:critic_adam"]["steps"]
    resumed = run(tmp_path, config(1, {"hidden_units": 4}, buffer_size=16, batch_size=8), max_steps=200, resume=True)
    assert (stored, states(resumed)["Optimizer:critic_adam"]["steps"]) == (3, 6)


def test_weights_trained_under_another_scale_are_refused(trained):
    with pytest.raises(InputError, match="observation_scale"):
        run(trained.folder.parent, config(observation_scale=1), "other", initialize_from="run")


def test_a_loss_that_turns_nan_leaves_the_last_checkpoint(tmp_path, monkeypatch):
    learn = AerdpgTrainer.learn

    def learn_with_a_bad_reward(trainer, segments):
        segments.rewards[:100] = torch.nan
        return learn(trainer, segments)

    monkeypatch.setattr(AerdpgTrainer, "learn", learn_with_a_bad_reward)
    with pytest.raises(Fault, match="NaN or infinite"):
        run(tmp_path, config())
    assert Checkpoint.read(tmp_path / "run" / "Auv" / "checkpoint.pt").header.step == 0


def test_discrete_actions_are_refused_by_name(tmp_path):
    document = {"behaviors": {"Usv": {"trainer_type": "aerdpg", "hyperparameters": {"buffer_size": 200}}}}
    with pytest.raises(InputError, match="Usv has discrete actions"):
        run(tmp_path, document)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"replay": "ranked"}, "replay.*adaptive"),
        ({"mirror_observations": [1, 9]}, "mirror_observations names index 9"),
        ({"mirror_observations": []}, "mirror_actions needs mirror_observations"),
        ({"network": {"normalize": True}}, "normalize"),
        ({"buffer_size": 10}, "batch_size"),
        ({"tau": 0}, "tau"),
    ],
)
def test_settings_that_cannot_work_are_refused_by_name(tmp_path, changes, message):
    with pytest.raises(InputError, match=message):
        run(tmp_path, config(**changes))
    assert not (tmp_path / "run" / "Auv" / "checkpoint.pt").exists()


@given(
    st.sampled_from(["batch_size", "tau", "return_steps", "replay", "mirror_actions", "observation_scale"]),
    st.sampled_from([-1, float("nan"), "many", {"a": 1}, [[1]], [0.5], ["x"], [-4], 10**30]),
)
def test_a_malformed_setting_is_named(tmp_path_factory, name, value):
    with pytest.raises(InputError, match=name):
        run(tmp_path_factory.mktemp("results"), config(**{name: value}))
