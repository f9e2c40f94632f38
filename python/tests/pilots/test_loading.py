import sys

import numpy as np
import pytest

from evaluation_helpers import write_policy
from marine_agents.errors import InputError
from marine_agents.evaluation.surface import evaluate
from marine_agents.pilots import load_pilot
from marine_agents.scenarios import load_cases

OWN_PILOTS = """
import math

def homing(now):
    return math.degrees(math.atan2(now.waypoint_east_m - now.east_m, now.waypoint_north_m - now.north_m))

class Counting:
    def __init__(self):
        self.decisions = 0

    def steer(self, now):
        assert math.isclose(now.time_s, self.decisions * now.decision_s)
        self.decisions += 1
        return homing(now)

def about(now):
    return 170

def idle(observation):
    return [0, 0, 0]

def failing(now):
    return 1 / 0

def silent(now):
    pass

number = 3
"""


@pytest.fixture
def own_pilots(tmp_path, monkeypatch):
    (tmp_path / "my_pilots.py").write_text(OWN_PILOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("my_pilots", None)


@pytest.mark.parametrize("name", ["my_pilots:homing", "my_pilots:Counting", "./my_pilots.py:homing"])
def test_a_users_pilot_that_makes_for_the_waypoint_sails_as_straight_does(own_pilots, name):
    cases, current = load_cases("crowded", episodes=3), {"current_share": 0.3}
    ours, straight = (evaluate(load_pilot(pilot), "", cases, current).episodes for pilot in (name, "straight"))
    for episode, expected in zip(ours, straight, strict=True):
        np.testing.assert_allclose(episode.ships, expected.ships, atol=1e-2)


def test_a_users_order_is_carried_out_however_large(own_pilots):
    (episode,) = evaluate(load_pilot("my_pilots:about"), "", load_cases("imazu", episodes=1)).episodes
    np.testing.assert_allclose(episode.ordered_course_deg[1:], 170, atol=1e-4)


def test_a_users_pilot_runs_under_water(own_pilots, marine):
    result = marine("evaluate", "my_pilots:idle", "--scenario", "auv-step", "--episodes", 1)
    assert result.code == 0
    assert "my_pilots:idle" in result.out


@pytest.mark.parametrize(
    ("name", "named"),
    [
        ("my_pilots:failing", "in episode imazu-01: ZeroDivisionError.*my_pilots.py, line 23"),
        ("my_pilots:silent", "returned None"),
        ("my_pilots:number", "neither a function nor"),
        ("my_pilots:missing", "has no 'missing'"),
        ("no_such_module:pilot", "No module named"),
        ("gone.py:pilot", "no file"),
    ],
)
def test_a_users_mistake_is_named(own_pilots, name, named):
    with pytest.raises(InputError, match=named):
        evaluate(load_pilot(name), "", load_cases("imazu", episodes=1))


@pytest.mark.parametrize(
    ("stamp", "named"),
    [
        ("", "carries no world settings"),
        ("marine-model 2\nbehavior Usv\n", "format 2"),
        ("marine-model 1\nbehavior Walker\n", "Walker"),
        ("marine-model 1\nbehavior Usv\nchart_pixels 5\n", "chart_pixels"),
        ("marine-model 1\nbehavior Usv\nchart_pixels 84\n", "but the world gives"),
    ],
)
def test_a_model_that_does_not_fit_is_refused(marine, tmp_path, stamp, named):
    result = marine("evaluate", write_policy(tmp_path / "odd.onnx", stamp=stamp), "--scenario", "paper")
    assert result.code == 2
    assert "odd.onnx" in result.err
    assert named in result.err


@pytest.mark.parametrize("kept_bytes", [0, 1000])
def test_a_truncated_model_is_refused(tmp_path, kept_bytes):
    path = write_policy(tmp_path / "cut.onnx")
    path.write_bytes(path.read_bytes()[:kept_bytes])
    with pytest.raises(InputError, match=r"cut\.onnx: not an ONNX model"):
        load_pilot(path)
