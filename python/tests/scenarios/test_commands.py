import csv
import shlex

import pytest

from marine_agents.scenarios import Scenario, load_cases, load_scenarios
from marine_agents.sim import Worlds
from marine_agents.sim.surface import voyage


def test_scenario_prints_one_and_writes_many(marine, samples, tmp_path):
    printed = marine("scenario", samples / "strait.yaml", "--safe-distance", 150)
    assert Scenario.from_text(printed.out).safe_distance_m == 150
    assert "22 scenarios" in marine("scenario", "imazu").err
    assert marine("scenario", "imazu", "--out", tmp_path / "suite").code == 0
    assert [one.to_text() for one in load_scenarios(tmp_path / "suite")] == [
        one.to_text() for one in load_scenarios("imazu")
    ]


def test_scenario_replaces_nothing_without_force(marine, tmp_path):
    (tmp_path / "imazu-22.txt").write_text("mine")
    assert marine("scenario", "imazu", "--out", tmp_path).code == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    assert marine("scenario", "imazu", "--out", tmp_path, "--force").code == 0
    assert len(load_scenarios(tmp_path)) == 22


def test_scenario_writes_into_a_unity_project(marine, samples, tmp_path):
    (tmp_path / "Assets" / "MarineAgents" / "Scenes").mkdir(parents=True)
    assert marine("scenario", samples / "situation.json", "--to-unity", "--project", tmp_path).code == 0
    assert load_scenarios(tmp_path / "Assets" / "MarineAgents" / "Scenarios")[0].name == "situation"


def test_a_generated_episode_is_written_as_it_would_be_sailed(marine, sail):
    written = sail(Scenario.from_text(marine("scenario", "crowded", "--seed", 3).out))
    (case,) = load_cases("crowded", episodes=1, seed=3)
    with Worlds("Usv", 1, {**case.parameters, "shield": 0, "heuristic": 0}, auto_reset=False, record=True) as worlds:
        worlds.start(0, case.seed)
        while not worlds.ending[0]:
            worlds.step(worlds.heuristic())
        drawn = voyage(worlds, 0)
    assert written.outcome == drawn.outcome
    assert written.ships[..., :2] == pytest.approx(drawn.ships[..., :2], abs=1e-3)
    assert written.reefs == pytest.approx(drawn.reefs)


def test_passes_prints_a_command_that_replays(marine, samples, write, tmp_path):
    path = write("my harbour.csv", (samples / "cadastre.csv").read_text().replace("NORTH STAR", "=SUM(A1)"))
    listed = marine("passes", path, "--csv", tmp_path / "passes.csv", "--mmsi", 219000001)
    with (tmp_path / "passes.csv").open() as file:
        (row,) = csv.DictReader(file)
    assert (row["name"], row["other_course_deg"], row["distance_m"]) == ("'=SUM(A1)", "270", "141")
    _, command, _, *options = shlex.split(listed.out.splitlines()[-2].replace("\\", "/"))
    evaluated = marine(command, "straight", *options, "--json", tmp_path / "result.json")
    assert evaluated.code == 0
    assert '"CR-GW"' in (tmp_path / "result.json").read_text()


def test_passes_with_none_to_list(marine, samples, tmp_path):
    listed = marine("passes", samples / "danish.csv", "--within", 10, "--csv", tmp_path / "none.csv")
    assert (listed.code, listed.out.split()[-1]) == (0, "0")
    assert (tmp_path / "none.csv").read_text().startswith("time_utc,distance_m,")
