import math

import pytest

from marine_agents.errors import InputError
from marine_agents.scenarios import ScenarioOptions, load_scenarios
from marine_agents.scenarios.units import KNOT_MPS


def test_the_stored_sample(samples):
    (scenario,) = load_scenarios(samples / "strait.yaml")
    ferry, boat = scenario.ships
    assert (scenario.name, scenario.vessel, scenario.own.speed_mps) == ("strait", "viknes", 10 * KNOT_MPS)
    assert scenario.route[0] == pytest.approx((0.03 * 111_342, 0), abs=1)
    assert math.dist(ferry.fixes[0][1:], ferry.fixes[1][1:]) / ferry.fixes[1][0] == pytest.approx(5.5)
    turn_s = 60 + 2000 / (12 * KNOT_MPS)
    assert [fix[0] for fix in boat.fixes] == pytest.approx([60, turn_s, turn_s + 1000])
    assert scenario.current_mps == pytest.approx((0, 0.5))


def test_defaults_and_keys_as_people_type_them(write):
    text = "Own: {North M: 0, east-m: 0, speed_mps: 2, goal: {north_m: 0, east_m: 1e3}}\nsafe_distance_m: 20\nreefs:\n"
    text += "ships: [{name: 007, north_m: 0, east_m: 500, course_deg: 045, speed_kn: 1}]"
    (scenario,) = load_scenarios(write("typed.YML", text), ScenarioOptions(safe_distance_m=40))
    assert (scenario.own.heading_deg, scenario.own.length_m, scenario.safe_distance_m) == (90, 2, 40)
    _, north, east = scenario.ships[0].fixes[1]
    assert north == pytest.approx(east - 500)


def test_a_course_is_true_where_its_ship_is(write):
    """Meridians converge: at 80 degrees north, one a degree to the east leans almost a degree to the west."""
    text = "own: {lat: 80, lon: 179.5, speed_kn: 9, goal: {lat: 80.1, lon: 179.5}}\n"
    text += "ships: [{lat: 80, lon: -179.5, course_deg: 0, speed_kn: 9}]"
    (_, north, east), (_, later_north, later_east) = load_scenarios(write("far.yaml", text))[0].ships[0].fixes
    assert east == pytest.approx(19_393, abs=5)
    assert math.degrees(math.atan2(later_east - east, later_north - north)) == pytest.approx(-0.985, abs=0.002)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version: 1", "version: 2\nwind: 3", "version: this release reads version 1"),
        ("speed_kn: 10", "speed: 10", "own: 'speed' is not a key here. Did you mean speed_kn or speed_mps"),
        ("speed_kn: 10", "speed_kn: 10\n  speed_mps: 5", "own: has both"),
        ("speed_kn: 10", "speed_kn:", "'speed_kn' has no value"),
        ("speed_kn: 10", "speed_kn: .nan", "own.speed_kn"),
        ("lat: 56.02", "lat: 95", r"ships\[0\].lat"),
        ("    course_deg: 270\n", "", r"ships\[0\]: needs course_deg"),
        ("    east_m: -1500\n", "", r"ships\[1\]: a position is"),
        ("north_m: 1500, east_m: -600", "lat: 56.05, lon: 11.52", r"goal lies inside reefs\[0\]"),
        ("  lat: 56.0\n  lon: 11.5", "  north_m: 0\n  east_m: 0", "only when own ship's start is in lat and lon"),
        ("vessel: viknes", "shore: absent.geojson", "absent.geojson"),
    ],
)
def test_faults_are_named(samples, write, old, new, message):
    with pytest.raises(InputError, match=f"bad.yaml.*{message}"):
        load_scenarios(write("bad.yaml", (samples / "strait.yaml").read_text().replace(old, new)))
