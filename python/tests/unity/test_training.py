"""A trainer gets the same from the scenes as from the embedded host."""

import numpy as np
import pytest

from marine_agents.sim import Ending, Worlds
from unity_doubles.assets import Scene
from unity_doubles.play import Answer, decode

SEED = 40
SHORT_VOYAGES = {"map_cells": 40, "obship_count": 3, "reef_count": 2}


def connection(parameters, areas=1):
    draws = {name: value if isinstance(value, list) else [value] for name, value in parameters.items()}
    return {"seed": SEED, "areas": areas, "parameters": draws}


class Mirror:
    """A trainer that acts at random, sails each area's twin in the embedded host, and holds the two to agree."""

    def __init__(self, behavior, parameters, areas=1):
        # The double of UnityEngine.Random counts up from the trainer's seed.
        self.twins = [Worlds(behavior, 1, parameters, seed=SEED + area) for area in range(areas)]
        self.rng = np.random.default_rng(0)
        self.endings, self.statistics, self.masked = [], [], 0

    def __call__(self, infos):
        actions = []
        for info in infos:
            twin = self.twins[info["agent"]]
            self.compare(info, twin)
            if not info["done"]:
                self.masked += sum(info["blocked"])
                action = self.choose(twin)
                twin.step(action)
                actions.append(action.tolist())
        assert len(actions) == len(self.twins)
        return Answer(actions)

    def choose(self, twin):
        if twin.spec.discrete_actions:
            return self.rng.choice(np.flatnonzero(twin.mask[0]), 1)
        return self.rng.uniform(-1, 1, twin.spec.continuous_actions).astype(np.float32)

    def compare(self, info, twin):
        *charts, vector = info["observations"]
        chart_twin, vector_twin = (twin.final_chart, twin.final_vector) if info["done"] else (twin.chart, twin.vector)
        assert [decode(chart, np.uint8).tobytes() for chart in charts] == [chart_twin.tobytes()] * bool(chart_twin.size)
        assert decode(vector, np.float32).tolist() == vector_twin[0].tolist()
        if info["done"]:
            assert twin.ending[0] == (Ending.TRUNCATED if info["interrupted"] else Ending.TERMINATED)
            self.endings.append(twin.ending[0])
            self.statistics += zip(twin.spec.statistic_names, twin.statistics[0].astype(np.float32), strict=True)
        else:
            assert info["blocked"] == (~twin.mask[0]).tolist()
        begins = twin.ending[0] and not info["done"]
        assert np.float32(info["reward"]) == (0 if begins else twin.reward[0])


def recorded(screen):
    return [(entry["key"], np.float32(entry["value"])) for entry in screen.statistics]


@pytest.mark.parametrize("headless", [True, False])
def test_cloned_areas_give_the_embedded_hosts_observations_masks_rewards_endings_and_statistics(play, headless):
    parameters = {**SHORT_VOYAGES, "uav_noise_cells": 0.1, "chart_pixels": 52}
    mirror = Mirror("Usv", parameters, areas=3)

    screen = play(Scene("Usv"), trainer=connection(parameters, areas=3), headless=headless).run(400, mirror)

    assert set(mirror.endings) == {Ending.TERMINATED, Ending.TRUNCATED}
    assert mirror.masked > 0
    assert recorded(screen) == mirror.statistics
    assert len({tuple(screen[name]["position"]) for name in ("Area", "Area 2", "Area 3")}) == 3
    assert [item["name"] for item in screen.objects if item["films"]] == ["Main Camera"]
    assert any(item["has_wake"] for item in screen.objects) != headless


@pytest.mark.parametrize(
    ("behavior", "parameters"),
    [
        ("Usv", {**SHORT_VOYAGES, "order_set": 2}),
        ("Auv", {"episode_s": 3, "history_steps": 2, "position_noise_m": 0.01}),
    ],
)
def test_continuous_actions_give_the_embedded_hosts_episodes(play, behavior, parameters):
    mirror = Mirror(behavior, parameters, areas=2)

    screen = play(Scene(behavior), trainer=connection(parameters, areas=2)).run(100, mirror)

    assert len(mirror.endings) >= 2
    assert recorded(screen) == mirror.statistics


def test_a_new_lesson_applies_at_the_trainers_reset_and_takes_no_step_on_zeros(play):
    mirror = Mirror("Usv", SHORT_VOYAGES)
    running = play(Scene("Usv"), trainer=connection(SHORT_VOYAGES))
    running.run(3, mirror)

    running.run(1, lambda infos: Answer(None, {"obship_count": [12]}))
    mirror.twins[0].set_parameters({"obship_count": 12})
    mirror.twins[0].reset()
    screen = running.run(3, mirror)

    assert len(screen.children("Obships")) == 12


def test_a_sampler_is_read_once_an_episode(play):
    running = play(Scene("Usv"), trainer=connection({"obship_count": [1, 2, 3, 4]}))

    counts = [len(running.run(1, lambda infos: Answer(None)).children("Obships")) for _ in range(3)]

    assert counts == [3, 4, 1]  # the first draw made the world, and the second its first episode


def test_the_inspector_does_not_reach_a_trainers_world(play):
    scene = Scene("Usv")
    scene.fields("MarineAgent").update(overrides=[{"name": "obship_count", "value": "0"}], firstSeed="7")
    mirror = Mirror("Usv", {})

    screen = play(scene, trainer=connection({})).run(5, mirror, keys=["H"])

    assert "Steered by the trainer\nStep 5" in screen.read_out.replace("\r", "")


@pytest.mark.parametrize(
    ("parameters", "reason"),
    [
        ({"obships": 3}, "'obships' is not a setting of this world"),
        ({"chart_pixels": [44, 52]}, "chart_pixels shapes the observations or actions"),
    ],
)
def test_a_player_quits_with_the_reason_for_a_parameter_that_cannot_apply(play, parameters, reason):
    screen = play(Scene("Usv"), trainer=connection(parameters), headless=True).run(5)

    assert screen.exit_code == 1
    assert reason in screen.log[0]


def test_a_curriculum_on_a_fixed_setting_stops_the_player_at_the_episodes_end(play):
    running = play(Scene("Auv"), trainer=connection({"episode_s": 0.2}), headless=True)

    screen = running.run(9, lambda infos: Answer([[0, 0, 0]], {"history_steps": [3]}))

    assert screen.exit_code == 1
    assert len(screen.log) == 1
    assert "history_steps shapes the observations" in screen.log[0]


def test_cloned_areas_sail_the_same_hand_placed_layout(play):
    scene, charts = Scene("Usv"), []
    scene.fields("Traffic")["useSceneLayout"] = "1"

    def hold_course(infos):
        charts.append([info["observations"][0] for info in infos])
        return Answer([[0]] * len(infos))

    play(scene, trainer=connection({}, areas=4), headless=True).run(3, hold_course)

    assert [(len(areas), len(set(areas))) for areas in charts] == [(4, 1)] * 3
    assert charts[0] != charts[2]


def test_a_headless_player_without_a_trainer_quits(play):
    screen = play(Scene("Auv"), headless=True).run(5)

    assert screen.exit_code == 1
    assert "No trainer answered" in screen.log[0]
