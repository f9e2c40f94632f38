import numpy as np
import pytest
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from marine_agents.runs import RunFolder, RunRecord
from marine_agents.sim import Ending, Worlds
from marine_agents.trainers.cores import cores
from marine_agents.trainers.pond import PondTrainer
from marine_agents.training import train
from marine_agents.training.embedded.task import Task
from training_helpers import carried_by, checkpoint_of, curriculum, same_weights, tiny_pond, written

pytestmark = pytest.mark.usefixtures("two_lanes")


def test_a_run_leaves_its_model_record_and_curves(marine, tmp_path):
    config = written(tmp_path / "small.yaml", tiny_pond())
    outcome = marine(
        "train", config, "--results-dir", tmp_path, "--seed", 5, "--max-steps", 384, "--set", "view_cells=30"
    )
    run = RunFolder(tmp_path / "small")
    assert outcome.code == 0
    assert "arrived" in outcome.out
    assert carried_by(run.model("Usv")).values.items() >= {"chart_pixels": 36, "view_cells": 30, "shield": 0}.items()
    record = RunRecord.read(run.record)
    assert (record.seed, record.settings["behaviors"]["Usv"]["max_steps"]) == (5, 384)
    assert record.versions["torch"] == torch.__version__.split("+")[0]
    curves = EventAccumulator(str(run.path / "Usv")).Reload()
    logged = {"Policy/Approximate KL", "Policy/Clip Fraction", "Policy/Explained Variance", "Speed/Steps per Second"}
    assert set(curves.Tags()["scalars"]) >= logged | {"Outcome/Arrived", "Losses/RND Loss"}

    trained = run.model("Usv").read_bytes()
    run.model("Usv").unlink()
    assert marine("export", run.path).code == 0
    assert run.model("Usv").read_bytes() == trained

    assert marine("train", run.configuration, "--run-id", "again").code == 0
    assert same_weights(run.path, tmp_path / "again")


def test_one_seed_gives_one_result_on_one_core_or_two(tmp_path):
    first, second, other = (
        train(tiny_pond(), results_dir=tmp_path, run_id=f"{seed}-{threads}", seed=seed, threads=threads).folder
        for seed, threads in [(1, 1), (1, 2), (2, 1)]
    )
    assert same_weights(first, second)
    assert not same_weights(first, other)


def test_more_cores_are_used_by_default(tmp_path, monkeypatch):
    given = []
    monkeypatch.setattr("marine_agents.trainers.cores.usable_cores", lambda: 12)
    monkeypatch.setattr(
        "marine_agents.training.embedded.task.Worlds",
        lambda *arguments, threads: given.append(threads) or Worlds(*arguments, threads=threads),
    )
    try:
        assert train(tiny_pond(), results_dir=tmp_path).steps == 256
        assert (torch.get_num_threads(), given[-2:]) == (4, [6, 6])
    finally:
        cores.use(1)


def test_segments_are_what_the_worlds_did(tmp_path, monkeypatch):
    """Replays each lane's actions in fresh worlds, following the segments' own links."""
    taken, made, make = [], [], Task.worlds
    monkeypatch.setattr(PondTrainer, "learn", lambda _, segments: taken.append(segments) or {})
    monkeypatch.setattr(Task, "worlds", lambda task, count, seed: made.append((count, seed)) or make(task, count, seed))
    config = tiny_pond(max_steps=600, time_horizon=7)
    config["behaviors"]["Usv"]["hyperparameters"]["buffer_size"] = 600
    config["env_settings"]["num_areas"] = 3
    train(config, results_dir=tmp_path)
    (segments,) = taken
    charts, vectors = (sensor.numpy() for sensor in segments.observations)
    start = 0
    for count, seed in made[-2:]:
        with Worlds("Usv", count, config["environment_parameters"], seed) as worlds:
            for tick, rows in enumerate(start + np.arange(200 * count).reshape(200, count), start=1):
                assert (charts[rows] == worlds.chart).all()
                worlds.step(segments.discrete[rows].numpy())
                ended, following = worlds.ending != 0, segments.following[rows].numpy()
                assert (vectors[following] == np.where(ended[:, None], worlds.final_vector, worlds.vector)).all()
                assert (charts[following[ended]] == worlds.final_chart[ended]).all()
                assert segments.rewards[rows].tolist() == worlds.reward.tolist()
                assert segments.terminated[rows].tolist() == (worlds.ending == Ending.TERMINATED).tolist()
                assert segments.last[rows].tolist() == (ended | (tick % 7 == 0) | (tick == 200)).tolist()
        start += 200 * count
    assert start == len(segments)
    assert segments.terminated.any()


def test_lessons_and_samplers_reach_the_worlds_and_the_model(tmp_path, monkeypatch):
    changes, change = [], Worlds.set_parameters
    monkeypatch.setattr(Worlds, "set_parameters", lambda worlds, new: changes.append(new) or change(worlds, new))
    config = tiny_pond()
    config["environment_parameters"]["shield"] = curriculum(0, 1)
    config["environment_parameters"]["reef_count"] = {"sampler_type": "uniform", "sampler_parameters": {"max_value": 3}}
    result = train(config, results_dir=tmp_path)
    assert [summary.statistics["Environment/Lesson Number/shield"] for summary in result.history] == [0, 1, 1, 1]
    assert [(new["shield"], new["reef_count"].high) for new in changes] == [(1, 3)] * 2
    assert carried_by(result.model).values["shield"] == 1


@pytest.mark.parametrize("order_set", [1, 2], ids=["discrete", "continuous"])
def test_stock_ppo_with_stock_rnd_trains_resumes_and_carries_its_settings(tmp_path, order_set):
    config = tiny_pond(trainer_type="ppo", hyperparameters={"batch_size": 32, "buffer_size": 64, "num_epoch": 1})
    config["environment_parameters"]["order_set"] = order_set
    first = train(config, results_dir=tmp_path, max_steps=100)
    result = train(config, results_dir=tmp_path, resume=True, max_steps=400)
    assert first.steps < result.history[0].step
    assert checkpoint_of(result.folder).header.step == result.steps > 400
    assert {name for summary in result.history for name in summary.statistics} >= {"Losses/RND Loss", "Outcome/Arrived"}
    assert carried_by(result.model).values["order_set"] == order_set


def test_training_on_scenarios_is_remembered_on_resume(tmp_path, monkeypatch):
    tasks, create = [], Task.__init__
    monkeypatch.setattr(Task, "__init__", lambda task, *given: tasks.append(given) or create(task, *given))
    train(tiny_pond(), results_dir=tmp_path, max_steps=64, scenario="imazu", parameters={"helm_weight": 0.5})
    assert train(tiny_pond(), results_dir=tmp_path, max_steps=128, resume=True).steps == 128
    for _, options, scenarios in tasks:
        assert len(scenarios) == 22
        assert options.environment_parameters["helm_weight"].curriculum[0].value.value == 0.5


def test_initialize_from_takes_the_weights_and_not_the_step(tmp_path):
    source = train(tiny_pond(), results_dir=tmp_path, run_id="source")
    copy = train(tiny_pond(), results_dir=tmp_path, run_id="copy", initialize_from="source", seed=9, max_steps=64)
    assert copy.steps == 64
    name = "action_model._discrete_distribution.branches.0.weight"
    assert torch.equal(*(checkpoint_of(run.folder).states["Policy"][name] for run in (source, copy)))
