import csv
import gzip
import itertools

import numpy as np
import pytest
from pyproj import Geod

from marine_agents.errors import InputError
from marine_agents.scenarios import ScenarioOptions, load_scenarios
from marine_agents.scenarios.ais import passes as search
from marine_agents.scenarios.ais.passes import find_passes
from marine_agents.scenarios.ais.reports import read_tracks
from marine_agents.tables import format_time, parse_time

WGS84 = Geod(ellps="WGS84")
NORTH_STAR, FERRY = 219000001, 219000002
START_S = parse_time("2024-03-05 09:00")


@pytest.fixture
def record(write):
    """An AIS file from each vessel's rows of time, north and east."""

    def write_reports(vessels, latitude=56.0, longitude=11.5):
        lines = ["mmsi,base_date_time,longitude,latitude"]
        for mmsi, fixes in enumerate(vessels, 1):
            for time_s, north, east in fixes:
                lon, lat, _ = WGS84.fwd(longitude, latitude, np.degrees(np.arctan2(east, north)), np.hypot(north, east))
                lines.append(f"{mmsi},{format_time(START_S + time_s)},{lon},{lat}")
        return write("reports.csv", "\n".join(lines))

    return write_reports


def steady(north, east, north_mps, east_mps, times=range(0, 1201, 60)):
    return [(time_s, north + north_mps * time_s, east + east_mps * time_s) for time_s in times]


def replayed(path, **options):
    return load_scenarios(path, ScenarioOptions(**options))[0]


def test_every_layout_gives_the_same_scenario(samples, write, tmp_path):
    text = (samples / "cadastre.csv").read_text()
    rows = text.split("\n", 1)[1]
    newer = write("newer.csv", "mmsi,base_date_time,latitude,longitude,sog,cog,heading,vessel_name,length\n" + rows)
    (tmp_path / "packed.csv.gz").write_bytes(gzip.compress(text.encode()))
    paths = samples / "cadastre.csv", samples / "danish.csv", newer, tmp_path / "packed.csv.gz"
    first, *others = [replayed(path, mmsi=FERRY, start="2024-03-05T10:01+01:00").changed(name="") for path in paths]
    assert others == [first] * 3
    assert (first.own.heading_deg, first.own.length_m, first.vessel) == (270, 30, "viknes")
    assert first.route == [pytest.approx((0, -9 * 299.4), abs=2)]
    assert [(ship.name, ship.length_m, ship.leaves) for ship in first.ships] == [("NORTH STAR (219000001)", 80, True)]


def test_reports_without_a_position_or_a_vessel_are_passed_over(samples, write):
    extra = [f"05/03/2024 09:03:30,Class A,{FERRY},91,0,,,,,", f"05/03/2024 09:04:30,Class A,{FERRY},0,0,,,,,"]
    extra += [f"05/03/2024 09:0{minute}:00,Base Station,2190047,56.01,11.5,,,,," for minute in (1, 2)]
    header, *rows = (samples / "danish.csv").read_text().splitlines()
    untidy = write("danish.csv", "\n".join([header, *reversed(rows + rows), *extra]))
    assert replayed(untidy, mmsi=NORTH_STAR) == replayed(samples / "danish.csv", mmsi=NORTH_STAR)


@pytest.mark.parametrize("place", [(56, 11.5), (-40, -60), (0, 180), (89.99, 0)])
def test_a_pass_between_reports_is_found_anywhere(record, place):
    path = record([steady(-3050, 0, 5, 0), steady(6100, 120, -10, 0, range(7, 1200, 170))], *place)
    (found,) = find_passes(read_tracks(path)).itertuples()
    assert (found.time_s - START_S, found.distance_m) == pytest.approx((610, 120), abs=0.1)
    scenario = replayed(path, passes=1)
    assert scenario.own.speed_mps == pytest.approx(5, abs=0.01)


def test_company_moorings_and_silences_are_not_passes(record):
    tug, tow, moored = steady(0, 0, 3, 0), steady(-100, 0, 3, 0), steady(1000, 50, 0, 0)
    silent = steady(1800, 3000, 0, -5, (0, 60, 1140, 1200))
    assert find_passes(read_tracks(record([tug, tow, moored, silent]))).empty


@pytest.mark.parametrize("batch_legs", [37, 50_000])
def test_the_search_finds_what_comparing_every_pair_finds(record, monkeypatch, batch_legs):
    monkeypatch.setattr(search, "_BATCH_LEGS", batch_legs)
    random = np.random.default_rng(1)
    meetings, courses = random.uniform(-1500, 1500, (30, 2)), random.uniform(0, 2 * np.pi, 30)
    velocities = random.uniform(3, 20, (30, 1)) * np.column_stack([np.cos(courses), np.sin(courses)])
    starts = meetings - 600 * velocities
    vessels = [
        steady(*a, *b, range(0, 1201, random.choice([20, 75, 400]))) for a, b in zip(starts, velocities, strict=True)
    ]
    expected = {}
    for a, b in itertools.combinations(range(30), 2):
        ranges = np.linalg.norm(
            starts[a] - starts[b] + np.arange(0, 1200, 0.1)[:, None] * (velocities[a] - velocities[b]), axis=1
        )
        if ranges.min() < 300 <= max(ranges[0], ranges[-1]):
            expected[a + 1, b + 1] = ranges.min()
    found = find_passes(read_tracks(record(vessels)), 300)
    assert len(found) == len(expected) > 30
    assert {(row.mmsi_a, row.mmsi_b): row.distance_m for row in found.itertuples()} == pytest.approx(expected, abs=0.5)


def test_a_short_loop_keeps_its_shape(record):
    path = record([[(0, 0, 0), (30, 100, 0), (60, 100, 100), (90, 0, 0)]])
    assert len(replayed(path, mmsi=1).route) == 3


def test_the_route_is_the_simplified_track_up_to_the_first_stop(record):
    out, across = steady(0, 0, 5, 0, range(0, 601, 60)), steady(3000, -3000, 0, 5, range(660, 1201, 60))
    path = record([out + across + steady(3000, 3000, 0, 0, (1260, 1320)), steady(500, 500, 0.01, 0)])
    scenario = replayed(path, mmsi=1, minutes=60, safe_distance_m=90, vessel="otter")
    assert scenario.route == [pytest.approx(point, abs=0.1) for point in ((3000, 0), (3000, 3000))]
    assert (scenario.own.speed_mps, scenario.safe_distance_m, scenario.vessel) == (pytest.approx(5), 90, "otter")
    assert len({fix[1:] for fix in scenario.ships[0].fixes}) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "choose the vessel"),
        ({"mmsi": 5}, "no track of 5"),
        ({"mmsi": FERRY, "start": "2024-03-05 11:00"}, "not heard at .* Try 2024-03-05T09:09:00"),
        ({"mmsi": FERRY, "start": "noon"}, "--start: 'noon'"),
    ],
)
def test_a_bad_choice_is_named(samples, options, message):
    with pytest.raises(InputError, match=f"cadastre.csv.*{message}"):
        replayed(samples / "cadastre.csv", **options)


@pytest.mark.parametrize(("value", "message"), [("95", "95 is not a latitude"), ("NaN", "'NaN' is not a number")])
def test_an_impossible_position_is_named(samples, write, value, message):
    with pytest.raises(InputError, match=f"bad.csv, row 4, column LAT: {message}"):
        read_tracks(write("bad.csv", (samples / "cadastre.csv").read_text().replace("56.00270", value)))


@pytest.fixture(scope="module")
def harbor(shared):
    return shared / "data" / "ais" / "NYHarbor_2020_06_30_first_hour.csv"


def test_new_york_courses_agree_with_the_tracks(harbor):
    tracks = read_tracks(harbor)
    legs = np.flatnonzero(tracks.under_way & (tracks.course_deg > 205))  # those that the file gives as negative
    made_good = WGS84.inv(
        tracks.longitude[legs], tracks.latitude[legs], tracks.longitude[legs + 1], tracks.latitude[legs + 1]
    )[0]
    assert len(legs) > 300
    assert abs(np.median((tracks.course_deg[legs] - made_good + 180) % 360 - 180)) < 2


def test_new_york_passes_are_found(harbor):
    found = find_passes(read_tracks(harbor))
    with (harbor.parent / "close_passes_derived.csv").open() as file:
        listed = list(csv.DictReader(file))
    assert len(listed) == 61
    for row in listed:
        same = (found.mmsi_a == int(row["mmsi_a"])) & (found.mmsi_b == int(row["mmsi_b"]))
        same &= abs(found.time_s - parse_time("2020-06-30 00:00") - int(row["cpa_s_after_0000utc"])) < 60
        assert found.distance_m[same].min() < int(row["cpa_m"]) + 3


def test_new_york_passes_replay(harbor, sail):
    scenarios = load_scenarios(harbor, ScenarioOptions(passes=12, safe_distance_m=100))
    voyages = [sail(scenario) for scenario in scenarios]
    assert all(sailed.outcome in ("arrived", "collided") for sailed in voyages)
    nearest = [np.nanmin(np.linalg.norm(v.ships[:, 1:, :2] - v.ships[:, :1, :2], axis=2)) for v in voyages]
    assert np.median(nearest) < 100
