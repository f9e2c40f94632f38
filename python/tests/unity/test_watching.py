"""Play without a trainer."""

import re

import numpy as np
import onnxruntime
import pytest

from marine_agents.pilots.policy import Policy
from marine_agents.sim import Worlds
from marine_agents.sim.surface import voyage
from unity_doubles.assets import OURS, PROJECT, Scene
from unity_doubles.play import Answer, decode

FRAMES_PER_SECOND = 50
EVERY_FRAME = str(FRAMES_PER_SECOND)
NOTHING = {"fileID": "0"}


class InferenceEngine:
    """Feeds the scene's model as ML-Agents does: the sensors in name order, and 1 for an allowed action."""

    def __init__(self, behavior):
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(OURS / "Models" / f"{behavior}.onnx", options)
        self.shapes = {node.name: node.shape[1:] for node in self.session.get_inputs()}
        self.actions, self.finished = [], []

    def __call__(self, infos):
        if infos[0]["done"]:
            self.finished.append(len(self.actions))
        info = infos[-1]
        inputs = {f"obs_{number}": decode(text, np.float32) for number, text in enumerate(info["observations"])}
        if info["blocked"]:
            inputs["action_masks"] = np.logical_not(info["blocked"]).astype(np.float32)
        output = f"deterministic_{'discrete' if info['blocked'] else 'continuous'}_actions"
        (action,) = self.session.run([output], {name: inputs[name].reshape(1, *self.shapes[name]) for name in inputs})
        self.actions.append(action[0].tolist())
        return Answer(action.tolist())


def edited(behavior, model=True, **fields):
    scene = Scene(behavior)
    scene.fields("MarineAgent").update(fields)
    if not model:
        scene.fields("BehaviorParameters")["m_Model"] = NOTHING
    return scene


def overrides(**values):
    return [{"name": name, "value": str(value)} for name, value in values.items()]


def on_water(item):
    """North and east, in units."""
    return np.array(item["position"])[[2, 0]]


@pytest.mark.parametrize("behavior", ["Usv", "Auv"])
def test_the_inspector_finds_the_models_inputs_in_the_sensors_name_order(play, behavior):
    shapes = InferenceEngine(behavior).shapes
    branches = shapes.pop("action_masks", [])

    inspector = play(Scene(behavior)).inspector

    assert {f"obs_{number}": shape for number, shape in enumerate(inspector["shapes"])} == shapes
    assert inspector["branch_sizes"] == branches
    assert inspector["num_continuous_actions"] == (0 if branches else 3)
    assert not inspector["connected"]


@pytest.mark.parametrize("behavior", ["Usv", "Auv"])
def test_play_sails_the_episode_that_evaluation_sails_with_the_same_model_and_seed(play, behavior):
    policy = Policy(OURS / "Models" / f"{behavior}.onnx", threads=1)
    worlds = Worlds(behavior, 1, policy.settings.values, auto_reset=False)
    worlds.start(0, 5)
    expected = []
    while not worlds.ending[0]:
        actions = policy.act(worlds.chart, worlds.vector, worlds.mask).actions
        worlds.step(actions)
        expected.append(actions.ravel().tolist())
    engine = InferenceEngine(behavior)
    running = play(edited(behavior, firstSeed="5", decisionsPerSecond=EVERY_FRAME))

    ended = running.run(len(expected) + FRAMES_PER_SECOND, engine)
    following = running.run(2 * FRAMES_PER_SECOND, engine)

    assert engine.actions[: engine.finished[0]] == expected
    assert f"Seed 5, step {len(expected)}" in ended.read_out  # the end stays on the screen for a while
    assert "Seed 6" in following.read_out
    assert following.log == []


def test_a_fresh_editor_opens_the_usv_scene_and_a_batch_one_opens_none(play):
    assert PROJECT / play(Scene("Auv")).inspector["opened"] == OURS / "Scenes" / "Usv.unity"
    assert play(Scene("Auv"), headless=True).inspector["opened"] is None


def test_a_person_sees_four_decisions_a_second_and_smooth_motion(play):
    running, engine = play(edited("Usv", firstSeed="1")), InferenceEngine("Usv")
    running.run(2 * FRAMES_PER_SECOND + 1, engine)
    assert len(engine.actions) == 8

    track = np.array([on_water(running.run(1, engine)["USV"]) for _ in range(30)])

    assert np.linalg.norm(np.diff(track, axis=0), axis=1) == pytest.approx(4 / FRAMES_PER_SECOND, rel=0.2)


def test_the_scene_shows_the_world(play):
    settings = {"obship_count": 9, "reef_count": 3, "heuristic": 0, "shield": 0}
    steps = 10
    worlds = Worlds("Usv", 1, {**Policy(OURS / "Models/Usv.onnx").settings.values, **settings}, record=True)
    worlds.start(0, 3)
    for _ in range(steps - 1):
        worlds.step(worlds.heuristic())
    truth = voyage(worlds, 0)
    worlds.step(worlds.heuristic())
    scene = edited("Usv", model=False, firstSeed="3", decisionsPerSecond=EVERY_FRAME, overrides=overrides(**settings))

    # At the tick of a decision, objects set out from where the step began.
    screen = play(scene).run(steps)

    vessels = [screen["USV"], *screen.children("Obships")]
    centre, cell_m = 50, truth.safe_distance_m / 3
    places = truth.ships[-1, :, :2] / cell_m - centre
    assert np.array([on_water(vessel) for vessel in vessels]) == pytest.approx(places, abs=1e-3)
    assert [vessel["heading"] % 360 for vessel in vessels] == pytest.approx(truth.ships[-1, :, 2], abs=0.1)
    assert all(vessel["has_wake"] for vessel in vessels)
    reefs = np.array([[*on_water(reef) + centre, reef["scale"]] for reef in screen.children("Reefs")])
    assert reefs == pytest.approx(truth.reefs / cell_m, abs=1e-3)
    assert on_water(screen["Goal"]) == pytest.approx(truth.route[-1] / cell_m - centre, abs=1e-3)
    assert on_water(screen["UAV"]) == pytest.approx(places[0], abs=1e-3)
    assert decode(screen.inset, np.uint8).tobytes() == worlds.chart.tobytes()
    assert screen.texts[:-1]
    assert all(re.match(r"HO|CR-GW|CR-SO|OT-GW|OT-SO", label) for label in screen.texts[:-1])
    for name in worlds.spec.statistic_names:
        assert not name.startswith("Reward/") or f"    {name.removeprefix('Reward/')} " in screen.read_out


def test_the_auv_scene_shows_the_vehicle_its_target_and_the_error(play):
    scene = edited("Auv", model=False, decisionsPerSecond=EVERY_FRAME, overrides=overrides(target_motion=1))
    running = play(scene)

    start, later = running.run(1), running.run(100)

    assert start["Target"]["position"] == pytest.approx([1, -1, 0])  # a metre to starboard and a metre deeper
    assert later["AUV"]["position"] == pytest.approx([1, -1, 15], abs=0.01)
    assert later["AUV"]["has_wake"] and later["Target"]["has_wake"]
    assert re.search(r"Error, m: surge -?0,00\d, sway -?0,00\d, heave -?0,00\d", later.read_out)
    assert np.subtract(later["Main Camera"]["position"], later["AUV"]["position"]) == pytest.approx(
        start["Main Camera"]["position"], abs=1e-4
    )


def test_c_steps_through_the_cameras(play):
    running = play(edited("Usv", model=False))

    filming = [[item["name"] for item in running.run(1, keys=["C"]).objects if item["films"]] for _ in range(4)]

    assert filming == [["Helm Camera"], ["UAV Camera"], ["Overview Camera"], ["Main Camera"]]


def test_h_takes_the_helm_from_the_model_and_gives_it_back(play):
    scene = edited("Usv", decisionsPerSecond=EVERY_FRAME, overrides=overrides(layout=1, shield=0))
    running, engine = play(scene), InferenceEngine("Usv")
    running.run(1, engine, keys=["H"])

    turned = running.run(4, keys=["RightArrow"])
    running.run(1, keys=["H"])
    running.run(2, engine)

    assert 20 < turned["USV"]["heading"] < 180
    assert "Steered by you" in turned.read_out
    assert len(engine.actions) == 3


def test_the_arrows_drive_the_auv(play):
    running = play(edited("Auv", model=False, decisionsPerSecond=EVERY_FRAME, overrides=overrides(target_motion=0)))
    running.run(1, keys=["H"])

    east, up, north = running.run(20, keys=["LeftArrow", "UpArrow"])["AUV"]["position"]

    assert east < -0.3 and up > 0.3 and north > 1


def test_the_scenes_layout_is_sailed_as_it_was_dragged(play):
    scene = edited("Usv", model=False, decisionsPerSecond=EVERY_FRAME, overrides=overrides(shield=0))
    scene.fields("Traffic")["useSceneLayout"] = "1"
    scene.components("Goal")["Transform"]["m_LocalPosition"].update(x="0", z="12.5")
    scene.components("Reef 2")["Transform"]["m_LocalPosition"].update(x="-20.25", z="3")
    scene.components("Reef 3")["GameObject"]["m_IsActive"] = "0"
    scene.components("Obship 2")["PlacedShip"]["fields"]["speedRatio"] = "0.5"
    running = play(scene)

    start, later = running.run(1), running.run(4)
    arrived = running.run(20)
    while "Arrived" in (again := running.run(1)).read_out:
        pass

    assert on_water(start["Obship 2"]) == pytest.approx([33, 26], abs=1e-3)
    assert on_water(later["Obship 2"]) == pytest.approx([33, 24], abs=1e-3)
    assert on_water(later["USV"]) == pytest.approx([4, 0], abs=1e-3)
    assert on_water(later["Reef 2"]) == pytest.approx([3, -20.25], abs=1e-3)
    assert len(later.children("Reefs")) == 4
    assert "Arrived" in arrived.read_out
    assert arrived["UAV"]["position"][1] < 2 < later["UAV"]["position"][1]
    assert "Underway" in again.read_out
    assert on_water(again["Obship 2"]) == pytest.approx([33, 26], abs=1e-3)


def test_the_sample_scenario_is_sailed_and_drawn(play):
    scene = edited("Usv", model=False)
    scene.fields("Traffic")["scenarioFile"] = scene.add_asset(OURS / "Scenarios/Crossing.txt")

    screen = play(scene).run(1)

    assert (len(screen.children("Obships")), len(screen.children("Reefs"))) == (2, 1)
    assert len(screen["Shore"]["lines"]) == 2 * 5
    assert on_water(screen["Goal"]) - on_water(screen["USV"]) == pytest.approx(np.array([20000, 5000]) / (926 / 3))
    assert "Traffic: Crossing" in screen.read_out


def test_a_ship_is_shown_only_while_it_is_there_however_far_the_origin(play, tmp_path):
    lines = [
        "marine-scenario 1",
        "name Far",
        "safe_distance 3",
        "own 6500000.5 400000 0 1 1",
        "waypoint 6500050.5 400000",
    ]
    lines += ["ship 1 leaves Visitor", "fix 2.5 6500030.25 400010", "fix 6.5 6500034.25 400010"]
    (tmp_path / "Far.txt").write_text("\r\n".join(lines))
    scene = edited("Usv", model=False, decisionsPerSecond=EVERY_FRAME)
    scene.fields("Traffic")["scenarioFile"] = scene.add_asset(tmp_path / "Far.txt")
    running = play(scene)

    before, during, after = running.run(2), running.run(3), running.run(3)

    assert before.children("Obships") == after.children("Obships") == []
    assert on_water(during["Obship 1"]) - on_water(during["USV"]) == pytest.approx([27.25, 10], abs=1e-3)


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("overrides", overrides(ships=3), "Overrides: 'ships' is not a setting"),
        ("overrides", overrides(obship_count=2.5), "obship_count must be a whole number from 0 to"),
        ("overrides", overrides(uav_miss_rate=2), "uav_miss_rate must be a number from 0 to"),
        ("overrides", overrides(chart_pixels=260), "the model was trained with chart_pixels"),
        ("modelSettings", "marine-model 2\nbehavior Usv\n", "not 'marine-model 2, behavior Usv'"),
        ("modelSettings", "marine-model 1\nbehavior Auv\n", "not 'marine-model 1, behavior Auv'"),
        ("modelSettings", "marine-model 1\nbehavior Usv\nshield on\n", "'shield on' is not a name and a number"),
        ("modelSettings", "marine-model 1\nbehavior Usv\nview_cells 77.5\n", "Usv.onnx was not trained with"),
        ("scenarioFile", "marine-scenario 1\nown north\n", "Traffic, Mine: Scenario line 2"),
    ],
)
def test_play_stops_with_the_reason_for_what_does_not_fit(play, tmp_path, field, value, reason):
    scene = Scene("Usv")
    if isinstance(value, str):
        (tmp_path / "Mine.txt").write_text(value)
        value = scene.add_asset(tmp_path / "Mine.txt")
    scene.fields("Traffic" if field == "scenarioFile" else "MarineAgent")[field] = value

    screen = play(scene).run(30)

    assert screen.exit_code == 1
    assert reason in screen.log[0]


def test_settings_with_windows_line_ends_and_blank_lines_still_fit_their_model(play, tmp_path):
    (tmp_path / "Usv.txt").write_text((OURS / "Models/Usv.settings.txt").read_text() + " \n\n", newline="\r\n")
    scene = Scene("Usv")
    scene.fields("MarineAgent")["modelSettings"] = scene.add_asset(tmp_path / "Usv.txt")

    screen = play(scene).run(1)

    assert (screen.log, screen.exit_code) == ([], None)
