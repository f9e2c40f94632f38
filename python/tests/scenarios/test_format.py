import numpy as np
import pytest

from marine_agents.errors import InputError
from marine_agents.scenarios import Scenario, Ship, load_scenarios


def test_the_stored_sample_loads_and_is_written_back_the_same(samples):
    (scenario,) = load_scenarios(samples / "version-1.txt")
    assert scenario.route == [(3000, 0), (5000, 1000.5)]
    assert [(ship.name, ship.leaves) for ship in scenario.ships] == [("Morning Ferry", False), ("Pilot Boat", True)]
    assert scenario.to_text() == (samples / "version-1.txt").read_text()


def test_the_sim_reads_what_python_means(samples, sail):
    (scenario,) = load_scenarios(samples / "version-1.txt")
    sailed = sail(scenario)
    assert sailed.ship_names[1:] == ["Morning Ferry", "Pilot Boat"]
    assert sailed.route.tolist() == [[0, 0], [3000, 0], [5000, 1000.5]]
    assert (sailed.vessel, sailed.safe_distance_m, len(sailed.shore)) == ("viknes", 300, 3)
    assert sailed.reefs.tolist() == [[1500, -600, 120.5]]
    assert sailed.ships[:, 1, 1] == pytest.approx(2000 - 5 * sailed.time_s)
    assert (~np.isnan(sailed.ships[:, 2, 0]) == ((sailed.time_s >= 60) & (sailed.time_s <= 400))).all()


def test_a_name_cannot_add_a_record(samples):
    (scenario,) = load_scenarios(samples / "version-1.txt")
    ship = Ship(name="=A\nreef 9 9 1\u2028<b>", fixes=[(0, 1, 1), (1, 2, 2)])
    again = Scenario.from_text(scenario.changed(ships=[ship]).to_text())
    assert (again.ships[0].name, again.reefs) == ("=A reef 9 9 1 <b>", scenario.reefs)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("marine-scenario 1", "marine-scenario 2", "version 2"),
        ("own 0 0 0 5 20", "own 0 0 0 5", "line 5: own: needs 5 numbers"),
        ("own 0 0 0 5 20", "own nan 0 0 5 20", "own.north_m"),
        ("own 0 0 0 5 20", "", "own is missing"),
        ("fix 100 2000", "fix 0 2000", "must rise"),
        ("vessel viknes", "vessel viknes\nvessel otter", "stands twice"),
        ("current 0 0.5", "current 0 4.9", "current"),
        ("reef 1500 -600", "reef 5000 1000", r"goal lies inside reefs\[0\]"),
        ("waypoint 5000 1000.5", "waypoint 1500 -1500", "goal lies on land"),
        ("safe_distance 300", "safe_distance 0.1", "route: it is 5,236 m long"),
    ],
)
def test_faults_are_named(samples, write, old, new, message):
    path = write("bad.txt", (samples / "version-1.txt").read_text().replace(old, new))
    with pytest.raises(InputError, match=f"bad.txt.*{message}"):
        load_scenarios(path)
