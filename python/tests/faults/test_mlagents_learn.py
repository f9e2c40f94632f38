"""The hook through which a plain `mlagents-learn` run is checked, locked and recorded."""

import os
import signal
import sys

import pytest
from mlagents.trainers import learn
from mlagents.trainers.cli_utils import DetectDefault, StoreConfigFile
from mlagents.trainers.settings import TrainerSettings
from mlagents.trainers.training_status import GlobalTrainingStatus

from marine_agents.runs import RunFolder, RunRecord
from marine_agents.trainers.saver import Saver
from marine_agents.training import run_hook
from training_helpers import carried_by, tiny_pond, written


class Exited(BaseException):
    pass


@pytest.fixture
def hook(tmp_path, monkeypatch):
    """Does what `mlagents-learn` does up to the hook."""

    def exit_at_once(code):
        raise Exited(code)

    monkeypatch.setattr(os, "_exit", exit_at_once)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(StoreConfigFile, "trainer_config_path", None, raising=False)
    monkeypatch.setattr(DetectDefault, "non_default_args", set())
    monkeypatch.setattr(TrainerSettings, "default_override", None)
    GlobalTrainingStatus.saved_state.clear()

    def call(config, *arguments, run_seed=77):
        path = written(tmp_path / "config.yaml", config)
        options = learn.parse_command_line([str(path), "--results-dir", str(tmp_path), "--run-id", "run", *arguments])
        (tmp_path / "run/run_logs").mkdir(parents=True, exist_ok=True)
        assert run_hook.register(options) == []

    yield call
    run_hook._held.close()


def test_our_trainers_get_a_lock_a_record_and_world_settings(hook, marine, tmp_path):
    hook(tiny_pond())
    assert RunRecord.read(RunFolder(tmp_path / "run").record).seed == 77
    assert Saver.carried["Usv"]().values["chart_pixels"] == 36
    with pytest.raises(KeyboardInterrupt):
        signal.raise_signal(signal.SIGTERM)
    assert "in use" in marine("train", "usv_pond", "--results-dir", tmp_path, "--run-id", "run", "--force").err


@pytest.mark.parametrize(
    ("config", "named"),
    [
        (tiny_pond(network_settings={"normalize": "false"}), "without quotes"),
        (tiny_pond(network_settings={"layers": 2}), "network_settings.layers"),
        ({**tiny_pond(), "environment_parameters": {"obships": 2}}, "obships"),
    ],
)
def test_what_mlagents_lets_through_is_refused(hook, tmp_path, capsys, config, named):
    with pytest.raises(Exited, match="2"):
        hook(config)
    assert named in capsys.readouterr().err
    assert not (tmp_path / "run").exists()


def test_a_locked_run_is_refused(hook, tmp_path, capsys):
    folder = RunFolder(tmp_path / "run")
    with folder.locked():
        with pytest.raises(Exited):
            hook(tiny_pond(), "--force")
        assert (folder.path / ".lock").exists()
    assert "in use" in capsys.readouterr().err


def test_other_peoples_runs_are_left_alone(hook, tmp_path):
    handlers = signal.getsignal(signal.SIGTERM), sys.excepthook
    hook({"behaviors": {"3DBall": {"network_settings": {"typo": 1}}}, "environment_parameters": {"mass": 2}})
    assert (signal.getsignal(signal.SIGTERM), sys.excepthook) == handlers
    assert [path.name for path in (tmp_path / "run").rglob("*")] == ["run_logs"]


def test_pond_on_another_scene_takes_its_parameters(hook):
    hook({"behaviors": {"3DBall": {"trainer_type": "pond"}}, "environment_parameters": {"mass": 2}})
    assert not Saver.carried


@pytest.mark.parametrize(("parameters", "ours"), [({"view_cells": 30}, True), ({"mass": 2}, False)])
def test_a_stock_model_of_our_scene_gets_its_settings_at_exit(hook, tmp_path, parameters, ours):
    hook({"behaviors": {"Usv": {}}, "environment_parameters": parameters})
    model = tmp_path / "run/Usv.onnx"
    model.touch()  # an empty protobuf message
    run_hook._held.close()
    settings = carried_by(model)
    assert settings.values["view_cells"] == 30 if ours else settings is None
