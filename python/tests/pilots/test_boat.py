import subprocess
import sys

import numpy as np
import pytest

from evaluation_helpers import write_policy
from marine_agents.errors import InputError
from marine_agents.evaluation.runner import run_episodes
from marine_agents.evaluation.surface import evaluate
from marine_agents.pilots import Detection, Helm, load_pilot
from marine_agents.scenarios import load_cases
from marine_agents.sim import Worlds
from marine_agents.sim.surface import situation

LOOKS_BEFORE_SAILING = 4


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return write_policy(tmp_path_factory.mktemp("boat") / "Usv.onnx")


@pytest.mark.parametrize("number", [4, 12])
def test_the_helm_gives_the_orders_that_evaluation_gives(model, number):
    case, pilot, wide = load_cases("imazu")[number], load_pilot(model), {"uav_range_cells": 1000}
    evaluation = evaluate(pilot, "imazu", [case], wide)
    (episode,), (actions,) = evaluation.episodes, run_episodes(pilot, [case], wide, lambda ended: ended.actions)
    helm = Helm(case.scenario.changed(ships=[]), model)

    def sightings(time_s):
        for ship in case.scenario.ships:
            (start_s, *start), (end_s, *end) = ship.fixes
            north_m, east_m = np.add(start, np.subtract(end, start) * (time_s - start_s) / (end_s - start_s))
            yield Detection(ship.name, time_s, north_m, east_m, ship.length_m)

    seen = [each for ago in range(LOOKS_BEFORE_SAILING, 0, -1) for each in sightings(-ago * helm.decision_s)]
    orders, overruled = [], []
    with Worlds("Usv", 1, evaluation.settings, auto_reset=False) as worlds:
        worlds.start(0, case.seed, case.scenario.to_text())
        for action in actions:
            own = situation(worlds, 0)
            seen += sightings(own.time_s)
            motion = {"turn_rate_deg_per_s": own.turn_rate_deg_per_s, "rudder_deg": own.rudder_deg}
            orders.append(helm.steer(own.time_s, own.north_m, own.east_m, own.heading_deg, seen, **motion))
            overruled.append(helm.overruled)
            seen = []
            worlds.step(action)
    assert len(np.unique(actions)) > 2
    assert any(overruled)
    assert orders == pytest.approx(episode.ordered_course_deg[1:].tolist())
    assert overruled == episode.shield_acted.tolist()


def test_a_long_voyage_may_meet_any_number_of_ships(model):
    helm = Helm(load_cases("imazu")[0].scenario, model)
    for step in range(30):
        passing = [Detection((step, ship), step * 60, 5000, 5000 + ship, 20) for ship in range(50)]
        assert 0 <= helm.steer(step * 60, -11112, 0, 0, passing) < 360


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ((0, 0, 0, 0), "must rise"),
        ((60, np.nan, 0, 0), "finite"),
        ((60, 0, 0, 0, [Detection("a", 60, np.inf, 0, 20)]), "finite"),
        ((60, 0, 0, 0, [Detection("a", 1.7e9, 0, 0, 20)]), "one clock"),
    ],
)
def test_bad_readings_are_refused_and_the_helm_goes_on(model, arguments, named):
    helm = Helm(load_cases("imazu")[0].scenario, model)
    helm.steer(0, -11112, 0, 0)
    with pytest.raises(InputError, match=named):
        helm.steer(*arguments)
    assert 0 <= helm.steer(60, -10742, 0, 0) < 360


def test_the_helm_needs_no_torch(model):
    script = f"""
import sys
from marine_agents.pilots import Helm
from marine_agents.scenarios import load_scenarios
Helm(load_scenarios("imazu")[0], {str(model)!r}).steer(0, -11112, 0, 0)
assert not {{"torch", "mlagents"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
