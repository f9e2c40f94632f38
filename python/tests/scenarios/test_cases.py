import csv
import math
import shutil

import pytest

from marine_agents.errors import InputError
from marine_agents.scenarios import SUITE_NAMES, ScenarioOptions, load_cases, load_scenarios
from marine_agents.scenarios.units import KNOT_MPS, NAUTICAL_MILE_M, course_between
from marine_agents.sim import check_parameters


@pytest.mark.parametrize(("suite", "table"), [("imazu", "imazu_sawada2021"), ("around-the-clock", "around_the_clock")])
def test_published_suites_match_their_tables(shared, suite, table):
    with (shared / "data" / "imazu.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["set"] == table]
    states = []
    for scenario in load_scenarios(suite):
        assert (scenario.safe_distance_m, scenario.vessel, scenario.route) == (926, "imazu", [(-scenario.start[0], 0)])
        states.append((*scenario.start, scenario.own.heading_deg, scenario.own.speed_mps))
        for (_, *start), (time_s, *end) in (ship.fixes for ship in scenario.ships):
            states.append((*start, course_between(start, end), math.dist(start, end) / time_s))
    for row, (north, east, course, speed) in zip(rows, states, strict=True):
        found = north / NAUTICAL_MILE_M, east / NAUTICAL_MILE_M, course, speed / KNOT_MPS
        expected = [float(row[name]) for name in ("north_nm", "east_nm", "heading_deg", "speed_kn")]
        assert found == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize(("suite", "count"), [("imazu", 22), ("around-the-clock", 24)])
def test_holding_course_collides_in_every_published_case(sail, suite, count):
    assert [sail(scenario).outcome for scenario in load_scenarios(suite)] == ["collided"] * count


@pytest.mark.parametrize("suite", SUITE_NAMES)
def test_episodes_have_their_own_names_and_seeds(suite):
    cases = load_cases(suite, episodes=50)
    check_parameters(cases[0].behavior, cases[0].parameters)
    assert len({case.name for case in cases}) == 50
    assert len({case.seed for case in cases + load_cases(suite, episodes=50, seed=1)}) == 100


def test_options_reach_fixed_and_generated_suites():
    options = ScenarioOptions(safe_distance_m=80, vessel="Otter")
    scenario = load_scenarios("Around_The_Clock", options)[0]
    assert (scenario.safe_distance_m, scenario.vessel) == (80, "otter")
    assert load_cases("paper", options)[0].parameters == {"layout": 1, "safe_distance_m": 80, "vessel": 1}


def test_a_folder_is_read_in_natural_order_without_its_other_files(samples, tmp_path):
    for name, sample in {"s10.yaml": "strait.yaml", "s2.json": "situation.json", "s2.txt": "version-1.txt"}.items():
        shutil.copy(samples / sample, tmp_path / name)
    shutil.copy(samples / "islands.geojson", tmp_path)
    (tmp_path / "LICENSE.txt").write_text("MIT")
    (tmp_path / "._s10.yaml").write_bytes(b"\0\5")
    assert [case.name for case in load_cases(tmp_path)] == ["s2.json", "s2.txt", "s10"]


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("imazo", {}, "Did you mean imazu"),
        ("imazu", {"mmsi": 1}, "not an AIS"),
        ("crowded", {"shore": "land.geojson"}, "Leave out --shore"),
        ("auv-step", {"vessel": "otter"}, "underwater"),
        ("imazu", {"vessel": "canoe"}, "--vessel"),
        ("imazu", {"safe_distance_m": math.nan}, "--safe-distance"),
        ("imazu", {"passes": 2, "mmsi": 1}, "--passes"),
    ],
)
def test_a_choice_that_cannot_apply_is_refused(source, options, message):
    with pytest.raises(InputError, match=message):
        load_cases(source, ScenarioOptions(**options))
