import json

import numpy as np
import pytest
import shapely
from pyproj import Geod

from marine_agents.errors import InputError
from marine_agents.scenarios import ScenarioOptions, load_scenarios
from marine_agents.scenarios.projection import LocalPlane

WGS84 = Geod(ellps="WGS84")


def box(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north], [west, south]]


@pytest.fixture
def load(write):
    """Own ship sails 3 km north from the given place."""

    def with_polygons(polygons, latitude=0, longitude=0):
        write("land.geojson", json.dumps({"type": "MultiPolygon", "coordinates": polygons}))
        own = f"lat: {latitude}, lon: {longitude}, speed_kn: 10, goal: {{north_m: 3000, east_m: 0}}"
        return load_scenarios(write("passage.yaml", f"own: {{{own}}}\nshore: land.geojson"))[0]

    return with_polygons


def land(scenario):
    return shapely.union_all([shapely.Polygon(ring) for ring in scenario.shore])


def test_polygons_are_shore_and_points_are_reefs(samples):
    (scenario,) = load_scenarios(samples / "strait.yaml", ScenarioOptions(shore=samples / "islands.geojson"))
    assert land(scenario).bounds == pytest.approx((1114, -3119, 3341, -1247), abs=1)
    assert scenario.reefs[1] == pytest.approx((1114, 1871, 40.5), abs=1)


@pytest.mark.parametrize(("latitude", "longitude"), [(0, 0), (-45, -70), (-17, 180), (78, -179.999)])
def test_an_island_is_the_same_anywhere_and_grounds_the_ship(load, sail, latitude, longitude):
    ring = [
        WGS84.fwd(longitude, latitude, bearing, range_m)[:2] for bearing, range_m in ((-30, 1e3), (30, 1e3), (0, 2e3))
    ]
    scenario = load([[[*ring, ring[0]]]], latitude, longitude)
    assert land(scenario).bounds == pytest.approx((866, -500, 2000, 500), abs=1)
    assert sail(scenario).outcome == "grounded"


def test_halves_cut_at_the_180th_meridian_are_joined(load):
    scenario = load([[box(179.99, 0.01, 180, 0.02)], [box(-180, 0.01, -179.99, 0.02)]], longitude=-180)
    assert [len(ring) for ring in scenario.shore] == [4]


def test_a_lake_can_be_sailed(load, sail):
    scenario = load([[box(-5, -5, 5, 5), box(-0.02, -0.02, 0.02, 0.05), box(0.05, 0, 0.06, 0.01)]])
    assert land(scenario).contains(shapely.points([(0, 3000), (0, 2000), (500, 6000)])).tolist() == [True, False, False]
    assert max(land(scenario).bounds) < 30_000
    assert sail(scenario).outcome == "arrived"


@pytest.mark.parametrize("points", [1001, 1002, 30_000])
def test_a_long_coast_and_its_lake_stay_within_a_hundredth_of_the_safe_distance(load, points):
    turn = np.linspace(0, 2 * np.pi, points)
    ragged = 1 + 0.1 * np.sin(40 * turn) + 0.002 * np.random.default_rng(0).random(points)
    coast, lake = (
        np.c_[np.cos(turn), np.sin(turn)] * (radius * ragged)[:, None] + (0.03, 0) for radius in (0.02, 0.01)
    )
    coast[-1], lake[-1] = coast[0], lake[0]
    scenario = load([[coast.tolist(), lake.tolist()]])
    given = shapely.points(LocalPlane(0, 0).points(*np.vstack([coast, lake]).T[::-1]))
    hundredths = shapely.distance(land(scenario).boundary, given) / (scenario.safe_distance_m / 100)
    # GEOS may drop a ring's first corner afterwards, against the corners that it has kept.
    beside_start = np.tile(np.cos(turn) > 0.999, 2)
    assert (hundredths <= np.where(beside_start, 2, 1)).all()
    assert sum(map(len, scenario.shore)) < 1200


def test_a_ring_that_crosses_itself_keeps_both_lobes(load):
    assert len(load([[[[0.01, 0], [0.03, 0.02], [0.03, 0], [0.01, 0.02], [0.01, 0]]]]).shore) == 2


@pytest.mark.parametrize(
    ("polygon", "message"),
    [
        (box(56, 11, 56.1, 11.1), "GeoJSON puts longitude first"),
        (box(11, 56, 11.1, 95), r"coordinates: \[11.1, 95.0\]"),
        (box(10.9, 56.02, 11.1, 56.04), "goal lies on land"),
        ([[11, 56], [11, 57]], "three corners"),
    ],
)
def test_bad_polygons_are_named(load, polygon, message):
    with pytest.raises(InputError, match=f"land.geojson.*{message}"):
        load([[polygon]], 56, 11)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"Polygon"', '"LineString"', r"features\[0\]: a line"),
        ("radius_m", "radius", r"features\[1\].*radius_m is missing"),
        ('"features"', '"crs": {"properties": {"name": "EPSG:25832"}}, "features"', "crs"),
    ],
)
def test_what_cannot_be_placed_is_refused(samples, write, old, new, message):
    shore = write("bad.geojson", (samples / "islands.geojson").read_text().replace(old, new))
    with pytest.raises(InputError, match=f"bad.geojson.*{message}"):
        load_scenarios(samples / "strait.yaml", ScenarioOptions(shore=shore))


def test_a_long_jagged_shore_is_thinned_within_the_tolerance_and_keeps_its_lake(load):
    turn = np.linspace(0, 2 * np.pi, 5000)
    radius = 0.01 + 0.001 * np.sin(turn * 60)
    ring = np.column_stack([0.02 + radius * np.cos(turn), radius * np.sin(turn)])
    ring[-1] = ring[0]
    lake = np.array(box(0.019, -0.001, 0.021, 0.001))
    scenario = load([[ring.tolist(), lake.tolist()]])
    plane = LocalPlane(latitude=0, longitude=0)
    exact = shapely.Polygon(plane.points(ring[:, 1], ring[:, 0]), [plane.points(lake[:, 1], lake[:, 0])])
    assert sum(map(len, scenario.shore)) < len(ring) / 3
    assert shapely.hausdorff_distance(land(scenario), exact) <= 0.011 * scenario.safe_distance_m
