import json
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyproj import Geod

from evaluation_helpers import TIME_S, meeting, scored
from marine_agents.errors import InputError
from marine_agents.evaluation.logs import score_file

SAMPLE = Path(__file__).parent / "samples" / "head_on.csv"
HEADER = "time_s,ship,north_m,east_m,heading_deg,speed_mps"
SHIPS = meeting({20: -10, 40: 30, 450: 0}, "HO")


def save(folder, header, rows):
    path = folder / "log.csv"
    path.write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n", encoding="utf-8")
    return path


def only_encounter(path, own=None):
    ((episode,),) = (evaluation.episodes for evaluation in score_file(path, 500, own))
    (encounter,) = episode.encounters
    return encounter


def assert_as_constructed(encounter):
    (expected,) = scored(SHIPS).encounters
    assert (encounter.type, encounter.failed_clauses) == ("HO", ("first_turn",))
    assert encounter.closest_distance_m == pytest.approx(expected.closest_distance_m, abs=1)
    assert encounter.closest_time_s == pytest.approx(expected.closest_time_s, abs=1)


def test_the_stored_sample():
    encounter = only_encounter(SAMPLE)
    assert (encounter.type, encounter.compliant, encounter.side) == ("HO", True, "port")
    assert encounter.closest_distance_m == pytest.approx(875, abs=0.1)


def test_ships_may_report_at_their_own_times_in_any_order_without_heading_or_speed(tmp_path):
    rows = [(time, "Otter", *state[:2]) for time, state in zip(TIME_S, SHIPS[:, 0], strict=True)]
    rows += [(time, "Ferry", 8000 - 5 * time, 0) for time in np.arange(-31.5, 1900, 73.3)]
    assert_as_constructed(only_encounter(save(tmp_path, "Time,Ship,North,East", [*rows, rows[3]][::-1]), own="otter"))


@pytest.mark.parametrize(("latitude", "longitude"), [(63.4, 10.4), (-45, 179.995), (80, -100)])
def test_a_log_in_degrees_and_clock_time_gives_the_same_anywhere(tmp_path, latitude, longitude):
    rows = []
    for ship, name in enumerate(("own", "257000001")):
        for time, (north, east, course, speed) in zip(TIME_S, SHIPS[:, ship], strict=True):
            lon, lat, _ = Geod(ellps="WGS84").fwd(
                longitude, latitude, np.degrees(np.arctan2(east, north)), np.hypot(north, east)
            )
            clock = datetime(2024, 5, 31, 23, 50) + timedelta(seconds=time)
            rows.append((clock, name, lat, lon, course, speed * 3600 / 1852))
    assert_as_constructed(only_encounter(save(tmp_path, "timestamp,mmsi,lat,lon,cog,speed_kn", rows)))


def test_an_encounter_between_two_sparse_reports_is_found(tmp_path):
    rows = [(0, 0, 0, 0, 0, 5), (2000, 0, 10000, 0, 0, 5), (100, 1, 5000, 4500, 270, 5), (2000, 1, 5000, -5000, 270, 5)]
    encounter = only_encounter(save(tmp_path, HEADER, rows))
    assert (encounter.type, encounter.failed_clause) == ("CR-GW", "safe_distance")


def test_counted_ships_keep_their_numbers(tmp_path):
    rows = [(time, 3.0 * ship, *SHIPS[row, ship]) for row, time in enumerate(TIME_S) for ship in (1, 0)]
    assert only_encounter(save(tmp_path, HEADER, rows)).ship == 3


@pytest.mark.parametrize(
    ("header", "rows", "named"),
    [
        (HEADER, [], "no rows"),
        (HEADER, [(0, 0, 0, 0, 0, 5)], "two or more times"),
        (HEADER, [(0, 0, 0, 0, 0, 5), (1, 0, "NaN", 0, 0, 5)], "north_m"),
        (HEADER, [(0, 0, 0, 0, 0, 5), (1, 0, 5, 0, 511, 5)], "heading_deg"),
        (HEADER, [(0, 0, 0, 0, 0, 5), (0, 0, 9, 0, 0, 5)], "rows 2 and 3"),
        (HEADER, [(0, "a", 0, 0, 0, 5), (1, "a", 5, 0, 0, 5)], "--own"),
        (HEADER, [(0, 0, 0, 0, 0, 5), (1, 0, 5, 0, 0, 5), (3600, 1, 0, 0, 0, 5)], "one clock"),
        (HEADER, [(0, 0, 0, 0, 0, 5), (1, 0, 5)], "cut short"),
        ("time_s,ship,lat,lon", [(0, 0, 95, 0)], "lat"),
        ("time_s,ship,x,y", [(0, 0, 0, 0)], "north_m and east_m"),
    ],
)
def test_an_impossible_log_is_refused_by_file_and_field(marine, tmp_path, header, rows, named):
    result = marine("score", save(tmp_path, header, rows))
    assert result.code == 2
    assert "log.csv" in result.err
    assert named in result.err


@given(st.lists(st.tuples(*[st.sampled_from(["0", "1", "-3", "1e-300", "90", "1e7", "", "x"])] * 6), max_size=6))
def test_any_rows_are_scored_or_refused(tmp_path_factory, rows):
    path = save(tmp_path_factory.mktemp("log"), HEADER, [(0, 0, 0, 0, 0, 1), (2, 0, 2, 0, 0, 1), *rows])
    try:
        (evaluation,) = score_file(path, 500)
    except InputError as error:
        assert "log.csv" in str(error)
    else:
        assert np.isfinite(evaluation.episodes[0].ships[:, 0]).all()


def test_names_stay_text_and_the_log_is_never_overwritten(marine, tmp_path):
    log = tmp_path / "log.csv"
    log.write_text(SAMPLE.read_text().replace(",1,", ",=1+1,").replace("head-on", "<script>x</script>"))
    out, page = tmp_path / "out.json", tmp_path / "out.html"
    assert marine("score", log, "--tables", tmp_path, "--json", out, "--report", page).code == 0
    assert "'=1+1" in (tmp_path / "encounters.csv").read_text()
    assert "<script>x" not in page.read_text(encoding="utf-8")
    assert json.loads(out.read_text())["episodes"][0]["encounters"][0]["ship_name"] == "=1+1"
    assert marine("score", log, "--json", log, "--force").code == 2
    assert log.read_text().startswith("episode")
