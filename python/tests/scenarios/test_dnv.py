import json
import math

import pytest
from pyproj import Geod

from marine_agents.errors import InputError
from marine_agents.scenarios import load_scenarios
from marine_agents.scenarios.units import KNOT_MPS
from marine_agents.sim.colregs import judge

WGS84 = Geod(ellps="WGS84")


def types_met(sailed):
    first = {}
    for encounter in judge(sailed.time_s, sailed.ships, sailed.safe_distance_m):
        first.setdefault(encounter.ship, encounter.type)
    return [first.get(ship) for ship in range(1, sailed.ships.shape[1])]


def moved(situation, latitude, longitude, turn_deg):
    """The same ranges and relative bearings from own ship, elsewhere and on another course."""
    origin = dict(situation["ownShip"]["waypoints"][0]["position"])
    for ship in (situation["ownShip"], *situation["targetShips"]):
        ship["initial"]["heading"] = (ship["initial"]["heading"] + turn_deg) % 360
        for position in (waypoint["position"] for waypoint in ship["waypoints"]):
            bearing, _, range_m = WGS84.inv(origin["lon"], origin["lat"], position["lon"], position["lat"])
            position["lon"], position["lat"], _ = WGS84.fwd(longitude, latitude, bearing + turn_deg, range_m)
    return situation


@pytest.mark.parametrize(
    ("folder", "place"),
    [
        ("situations", None),
        ("older/v0.8.3", None),
        ("older/v0.2.0", None),
        ("situations", (-33.9, -70.2, 137)),
        ("situations", (-0.02, 179.99, 75)),
        ("situations", (84, -179.95, 260)),
    ],
)
def test_all_140_types_match_their_titles(shared, sail, write, folder, place):
    expected, found = [], []
    for path in sorted((shared / "data" / "dnv" / folder).glob("*.json")):
        situation = json.loads(path.read_text())
        expected += situation["title"].replace("_", "-").split(", ")
        source = write("moved.json", json.dumps(moved(situation, *place))) if place else path
        found += types_met(sail(load_scenarios(source)[0]))
    assert len(found) == 140
    assert found == expected


def test_version_0_6_loads_every_target_that_it_holds(shared):
    folder = shared / "data" / "dnv" / "older" / "v0.6.0"
    targets = [len(json.loads(path.read_text()).get("targetShips") or []) for path in sorted(folder.glob("*.json"))]
    assert [len(scenario.ships) for scenario in load_scenarios(folder)] == targets


def test_legs_delays_lengths_and_current(samples):
    (scenario,) = load_scenarios(samples / "situation.json")
    (ferry,) = scenario.ships
    speeds_kn = [
        math.dist(a[1:], b[1:]) / (b[0] - a[0]) / KNOT_MPS for a, b in zip(ferry.fixes, ferry.fixes[1:], strict=False)
    ]
    assert speeds_kn == pytest.approx([10.5, 5])
    assert (ferry.fixes[0][0], ferry.length_m, ferry.leaves) == (30, 90, False)
    assert (scenario.own.heading_deg, scenario.safe_distance_m) == (0, 500)
    assert scenario.current_mps == pytest.approx((-0.4, 0))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"lat": 56.06', '"lat": 95', r"ownShip.waypoints\[1\].position.lat"),
        ('"sog": 5.0', '"sog": NaN', r"targetShips\[0\].waypoints\[2\].leg.sog"),
        ('"sog": 10.0', '"sog": true', "must be a number"),
        (', "leg": {"sog": 10.0}', "", "ownShip: has no speed"),
        ('"lat": 56.06', '"lat": 56.0', "ownShip: has no goal"),
        ('"targetShips"', '"encounters"', "input of DNV's generator"),
        ('"ownShip"', '"ship"', "ownShip is missing"),
        ('"currentDirection": 180}', "", "cut short"),
    ],
)
def test_faults_are_named(samples, write, old, new, message):
    with pytest.raises(InputError, match=f"bad.json.*{message}"):
        load_scenarios(write("bad.json", (samples / "situation.json").read_text().replace(old, new)))
