"""What Unity would get wrong in silence. The harness checks scripts' field names whenever it loads a scene."""

import json
import re
import runpy
import subprocess

import numpy as np
import pytest
import yaml

from marine_agents.resources import PRETRAINED, resource
from marine_agents.runs import ModelSettings
from unity_doubles.assets import BEHAVIOR_PARAMETERS, OURS, PROJECT, Scene, guid_of, paths_by_guid, read_records

SYNC = runpy.run_path(PROJECT / "Tools" / "sync_metas.py")
BEHAVIORS = ["Usv", "Auv"]
SAVED = sorted(path for pattern in ("*.unity", "*.mat", "*.asset") for path in OURS.rglob(pattern))

CLASS_IDS = {
    "GameObject": 1,
    "Transform": 4,
    "Camera": 20,
    "Material": 21,
    "MeshRenderer": 23,
    "MeshFilter": 33,
    "Mesh": 43,
    "Light": 108,
    "OcclusionCullingSettings": 29,
    "RenderSettings": 104,
    "LightmapSettings": 157,
    "NavMeshSettings": 196,
    "SceneRoots": 1660057539,
}
# How a reference names each kind of asset: its fileID and its type.
MAIN_OBJECTS = {
    ".cs": ("11500000", "3"),
    ".txt": ("4900000", "3"),
    ".onnx": ("5022602860645237092", "3"),
    ".mat": ("2100000", "2"),
    ".asset": ("4300000", "2"),
}


def references(node):
    if isinstance(node, dict) and "fileID" in node:
        yield node
    elif not isinstance(node, str | int):
        for child in node.values() if isinstance(node, dict) else node:
            yield from references(child)


def test_everything_has_a_meta_with_a_guid_of_its_own():
    assets = set(SYNC["imported"](PROJECT / "Assets"))
    metas = list((PROJECT / "Assets").rglob("*.meta"))

    assert {meta.with_suffix("") for meta in metas} == assets, "Run python UnityProject/Tools/sync_metas.py"
    assert len(paths_by_guid()) == len(metas)
    assert all(re.fullmatch("[0-9a-f]{32}", guid) for guid in paths_by_guid())


def test_syncing_writes_missing_metas_removes_orphans_and_keeps_the_rest(tmp_path):
    for name in ("Sim/New.cs", "Sim/Old.cs", "Sim/Old.cs.meta", "Sim/Gone.cs.meta", ".hidden", "Empty/Gone.meta"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("kept")

    assert len(list(SYNC["sync"](tmp_path))) == 4
    first = guid_of(tmp_path / "Sim/New.cs")
    (tmp_path / "Sim/New.cs.meta").unlink()

    assert len(list(SYNC["sync"](tmp_path))) == 1
    assert guid_of(tmp_path / "Sim/New.cs") == first != guid_of(tmp_path / "Sim")
    assert {meta.name for meta in tmp_path.rglob("*.meta")} == {"Sim.meta", "New.cs.meta", "Old.cs.meta"}
    assert (tmp_path / "Sim/Old.cs.meta").read_text() == "kept"


@pytest.mark.parametrize("path", SAVED, ids=lambda path: path.name)
def test_every_class_id_is_right_and_every_reference_resolves(path):
    records = read_records(path)
    for record in records.values():
        assert record["class_id"] == (114 if "fields" in record else CLASS_IDS[record["class"]])
    for reference in references(records):
        guid = reference.get("guid")
        if guid is None:
            assert reference["fileID"] in {"0", *records}
        elif guid != BEHAVIOR_PARAMETERS and not re.fullmatch("0{16}[ef]0{15}", guid):  # nor Unity's own resources
            assert (reference["fileID"], reference["type"]) == MAIN_OBJECTS[paths_by_guid()[guid].suffix]


@pytest.mark.parametrize("behavior", BEHAVIORS)
def test_objects_components_parents_and_children_agree(behavior):
    scene = Scene(behavior)
    listed = [
        (entry["component"]["fileID"], file_id)
        for file_id, record in scene.records.items()
        for entry in record.get("m_Component", [])
    ]
    children = [
        (child["fileID"], "0" if record["class"] == "SceneRoots" else file_id)
        for file_id, record in scene.records.items()
        for child in record.get("m_Children", record.get("m_Roots", []))
    ]

    for pairs, field in ((listed, "m_GameObject"), (children, "m_Father")):
        claimed = [(file_id, record[field]["fileID"]) for file_id, record in scene.records.items() if field in record]
        assert sorted(pairs) == sorted(claimed)


@pytest.mark.parametrize("behavior", BEHAVIORS)
def test_a_renderer_has_a_material_for_each_part_of_its_mesh(behavior):
    scene = Scene(behavior)
    renderers = {record["m_GameObject"]["fileID"]: record for record in scene.of_class("MeshRenderer")}
    for mesh_filter in scene.of_class("MeshFilter"):
        mesh = paths_by_guid().get(mesh_filter["m_Mesh"].get("guid"))
        parts = len(read_records(mesh)["4300000"]["m_SubMeshes"]) if mesh else 1
        assert len(renderers[mesh_filter["m_GameObject"]["fileID"]]["m_Materials"]) == parts


@pytest.mark.parametrize("path", sorted(OURS.glob("Meshes/*.asset")), ids=lambda path: path.name)
def test_a_mesh_is_whole_and_faces_outward(path):
    mesh = read_records(path)["4300000"]
    vertices = np.frombuffer(bytes.fromhex(mesh["m_VertexData"]["_typelessdata"]), "<f4").reshape(-1, 6)
    faces = vertices[np.frombuffer(bytes.fromhex(mesh["m_IndexBuffer"]), "<u2")].reshape(-1, 3, 6)
    fronts = np.cross(faces[:, 1, :3] - faces[:, 0, :3], faces[:, 2, :3] - faces[:, 0, :3])

    assert (int(mesh["m_VertexData"]["m_VertexCount"]), int(mesh["m_VertexData"]["m_DataSize"])) == (
        len(vertices),
        vertices.nbytes,
    )
    assert sum(int(part["indexCount"]) for part in mesh["m_SubMeshes"]) == 3 * len(faces)
    assert (np.sum(fronts * faces[:, 0, 3:], axis=1) > 0).all()
    assert np.linalg.det(faces[..., :3]).sum() > 0


def test_the_usv_scene_opens_on_its_named_objects():
    scene = Scene("Usv")

    assert {"BehaviorParameters", "MarineAgent", "MeshRenderer"} <= set(scene.components("USV"))
    for name, component in [
        *[(name, "MeshRenderer") for name in ("Sea", "UAV", "Goal", "Obship 1", "Reef 1")],
        *[("Sun", "Light"), ("Main Camera", "Camera"), ("UAV Camera", "Camera")],
    ]:
        assert component in scene.components(name)
        assert scene.components(name)["GameObject"]["m_IsActive"] == "1"


@pytest.mark.parametrize("behavior", BEHAVIORS)
def test_a_scene_runs_the_model_that_export_replaces(behavior):
    scene, model = Scene(behavior), OURS / "Models" / f"{behavior}.onnx"
    parameters, agent = scene.fields("BehaviorParameters"), scene.fields("MarineAgent")
    brain = parameters["m_BrainParameters"]

    assert parameters["m_Model"]["guid"] == guid_of(model)
    assert agent["modelSettings"]["guid"] == guid_of(model.with_suffix(".settings.txt"))
    assert ModelSettings.from_text(model.with_suffix(".settings.txt").read_text()).behavior == behavior
    assert (parameters["m_BehaviorType"], parameters["m_DeterministicInference"], agent["MaxStep"]) == ("0", "1", "0")
    # Anything here would be added to the world's own sensors and actions.
    assert brain["VectorObservationSize"] == "0"
    assert brain["m_ActionSpec"] == {"m_NumContinuousActions": "0", "BranchSizes": ""}


@pytest.mark.parametrize("behavior", BEHAVIORS)
def test_the_scenes_model_is_the_shipped_one(behavior):
    shipped = PRETRAINED / f"{behavior}.onnx"
    installed = OURS / "Models" / shipped.name
    if subprocess.run(["git", "diff", "--quiet", "HEAD", "--", installed], cwd=OURS, capture_output=True).returncode:
        pytest.skip("a model of your own is installed")
    same = installed.read_bytes() == shipped.read_bytes()

    assert same, f"Run marine export {shipped} --to-unity"


def test_every_shipped_config_trains_the_behavior_of_a_scene():
    configs = resource("trainer_configs").glob("*.yaml")
    configured = {name for path in configs for name in yaml.safe_load(path.read_text())["behaviors"]}

    assert configured == set(BEHAVIORS)
    assert [Scene(name).fields("BehaviorParameters")["m_BehaviorName"] for name in BEHAVIORS] == BEHAVIORS


def test_the_build_list_names_the_scenes():
    (settings,) = read_records(PROJECT / "ProjectSettings" / "EditorBuildSettings.asset").values()

    assert {entry["guid"]: PROJECT / entry["path"] for entry in settings["m_Scenes"]} == {
        guid_of(scene): scene for scene in OURS.glob("Scenes/*.unity")
    }


def test_players_keep_running_behind_the_trainers_terminal():
    (settings,) = read_records(PROJECT / "ProjectSettings" / "ProjectSettings.asset").values()

    assert settings["runInBackground"] == "1"


def test_the_assemblies_keep_the_engine_out_of_the_sim_and_the_editor_out_of_players():
    sim, runtime, editor = (
        json.loads(next(OURS.glob(f"{name}/*.asmdef")).read_text()) for name in ("Sim", "Runtime", "Editor")
    )

    assert (sim["noEngineReferences"], sim["references"]) == (True, [])
    assert runtime["references"] == [sim["name"], "Unity.ML-Agents", "Unity.InferenceEngine"]
    assert editor["includePlatforms"] == ["Editor"]
    for source in OURS.glob("Runtime/**/*.cs"):
        assert "UnityEditor" not in re.sub(r"(?s)#if UNITY_EDITOR.*?#endif", "", source.read_text()), source
