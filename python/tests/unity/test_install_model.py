import numpy as np
import onnx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from onnx import TensorProto, helper, numpy_helper

from marine_agents.errors import InputError
from marine_agents.runs import METADATA_KEY
from marine_agents.unity import install_model
from marine_agents.unity.project import ASSETS

WITH_HISTORY = "marine-model 1\nbehavior Auv\nhistory_steps 1\n"


def linear_policy(path, text=WITH_HISTORY, inputs=15, outputs=3, weight=0.01):
    action = "deterministic_continuous_actions"
    graph = helper.make_graph(
        [helper.make_node("MatMul", ["obs_0", "weights"], [action])],
        "policy",
        [helper.make_tensor_value_info("obs_0", TensorProto.FLOAT, ["batch", inputs])],
        [helper.make_tensor_value_info(action, TensorProto.FLOAT, ["batch", outputs])],
        [numpy_helper.from_array(np.full((inputs, outputs), weight, np.float32), "weights")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 9)], ir_version=4)
    helper.set_model_props(model, {METADATA_KEY: text} if text else {})
    onnx.save(model, path)
    return path


def contents(project):
    return {path.name: path.read_bytes() for path in (project / ASSETS / "Models").iterdir()}


def test_it_replaces_the_model_and_its_settings_and_keeps_the_guids(project, tmp_path):
    before, source = contents(project), linear_policy(tmp_path / "any name.onnx")

    installed = install_model(source, project)

    assert installed == project / ASSETS / "Models" / "Auv.onnx"
    assert contents(project) == {**before, "Auv.onnx": source.read_bytes(), "Auv.settings.txt": WITH_HISTORY.encode()}


def test_installing_the_installed_model_changes_nothing(project):
    before = contents(project)

    install_model(project / ASSETS / "Models" / "Usv.onnx", project)

    assert contents(project) == before


@pytest.mark.parametrize(
    ("misfit", "reason"),
    [
        ({"inputs": 9}, r"takes .*\[9\].* the world gives .*\[15\]"),
        ({"outputs": 2}, "gives 2 actions, but the scene takes 3"),
        ({"weight": np.nan}, "not numbers"),
        ({"text": ""}, "carries no world settings"),
        ({"text": "marine-model 2\nbehavior Auv\n"}, "has format 2"),
        ({"text": "marine-model 1\nbehavior Walker\n"}, "Walker"),
        ({"text": "marine-model 1\nbehavior Auv\nfins 4\n"}, "'fins' is not a setting"),
    ],
)
def test_a_misfit_is_refused_with_the_reason_and_nothing_changes(project, tmp_path, misfit, reason):
    before = contents(project)

    with pytest.raises(InputError, match=reason):
        install_model(linear_policy(tmp_path / "Auv.onnx", **misfit), project)

    assert contents(project) == before


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.binary(max_size=200))
def test_what_is_no_model_is_refused(project, tmp_path, content):
    (tmp_path / "Usv.onnx").write_bytes(content)

    with pytest.raises(InputError, match=r"Usv\.onnx"):
        install_model(tmp_path / "Usv.onnx", project)


def test_what_is_missing_is_named(project, tmp_path):
    source = linear_policy(tmp_path / "Auv.onnx")
    with pytest.raises(InputError, match=r"absent\.onnx: no such file"):
        install_model(tmp_path / "absent.onnx", project)
    with pytest.raises(InputError, match="is not the marine-agents Unity project"):
        install_model(source, tmp_path)
    (project / ASSETS / "Models" / "Auv.onnx.meta").unlink()
    with pytest.raises(InputError, match=r"Auv\.onnx\.meta is missing"):
        install_model(source, project)
