import json
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from marine_agents.errors import InputError
from marine_agents.evaluation import Layout
from marine_agents.report import animation, replay_data, write_plot, write_replay, write_report
from marine_agents.report.land import land_patches
from marine_agents.report.palette import PAPER, PILOT_COLOURS
from marine_agents.report.scene import Scene
from marine_agents.report.sea_map import SeaMap
from marine_agents.report.selection import MAX_EPISODES, select
from marine_agents.report.track_plot import track_plot
from marine_agents.report.tracks import MAX_FIXES, MAX_SHIPS, episode_tracks
from report_samples import SAFE_DISTANCE_M, episode, evaluation, log


@pytest.fixture(autouse=True)
def short_films(monkeypatch):
    monkeypatch.setattr(animation, "MAX_FRAMES", 6)


def scene_of(*episodes):
    return Scene([evaluation(each) for each in episodes], 0)


def texts(sketch):
    return [label.text for label in sketch.labels]


def page_data(path):
    return json.loads(re.search(r'application/json">(.*?)</script>', path.read_text(encoding="utf-8"))[1])


def square(half):
    corners = np.array([(-half, -half), (-half, half), (half, half), (half, -half)], dtype=float)
    return np.hstack([corners, np.roll(corners, -1, axis=0)])


def test_axes_are_equal_with_north_up_and_east_right():
    sea = SeaMap(scene_of(episode()), 0, 0, 100, PAPER)
    origin, north, east = sea.place(np.array([(0, 0), (1_852, 0), (0, 1_852)], dtype=float))
    mile = 1_852 * sea.scale
    assert [*(north - origin), *(east - origin)] == pytest.approx([0, -mile, mile, 0])
    assert dict(sea.ticks(0))[2] == pytest.approx(origin[1] - 2 * mile)
    assert dict(sea.ticks(1))[2] == pytest.approx(origin[0] + 2 * mile)


def test_a_panel_names_types_breaches_times_and_units():
    assert {"1 HO", "2 CR-GW", "East (NM)", "times in min", "10"} <= set(texts(track_plot(scene_of(episode()))))
    assert "1 HO ✗" in texts(track_plot(scene_of(episode(swerve_m=100))))
    assert "East of start (NM)" in texts(track_plot(scene_of(log())))


def test_a_small_scene_is_in_metres_and_seconds():
    sailed = episode(headings=())
    small = replace(sailed, layout=Layout(9.0, ("own",)), ships=sailed.ships / 100, time_s=sailed.time_s / 60)
    assert {"East (m)", "times in s"} <= set(texts(track_plot(scene_of(small))))


def test_targets_are_drawn_for_as_long_as_the_longest_voyage():
    whole = episode()
    cut_short = replace(whole, time_s=whole.time_s[:30], ships=whole.ships[:30], encounters=())
    assert [track.time_s[-1] for track in scene_of(cut_short, whole).traffic()] == [whole.duration_s] * 2


@given(st.integers(0, 1_000), st.integers(1, 200))
def test_thinned_tracks_stay_true_at_every_time(seed, times):
    generator = np.random.default_rng(seed)
    ships = generator.normal(0, 30, (times, 2, 4)).cumsum(axis=0)
    ships[..., 2] %= 360
    ships[generator.random(times) < 0.1, 1] = np.nan
    time_s = generator.uniform(0.1, 10, times).cumsum()
    drawn = np.full((times, 2, 3), np.nan)
    for track in episode_tracks(replace(episode(), time_s=time_s, ships=ships)):
        held = [track.holds(each) for each in time_s - time_s[0]]
        drawn[held, track.ship] = track.at(time_s[held] - time_s[0])
    np.testing.assert_allclose(drawn[..., :2], ships[..., :2], atol=SAFE_DISTANCE_M / 199)
    assert np.nanmax(np.abs((drawn[..., 2] - ships[..., 2] + 180) % 360 - 180)) <= 2.01


def test_long_noisy_logs_and_crowds_are_capped():
    noisy = episode(headings=(), times=20_000)
    noisy.ships[..., :3] += np.random.default_rng(0).normal(0, 20, (20_000, 1, 3))
    assert len(episode_tracks(noisy)[0].time_s) <= MAX_FIXES
    drawn = {track.ship for track in episode_tracks(episode(headings=(*[10] * 150, 180)))}
    assert len(drawn) == MAX_SHIPS and {0, 151} <= drawn


def test_a_lake_is_water_and_land_out_of_view_is_left_out():
    shore = np.vstack([square(10), square(1_000), square(5) + 5_000])
    layout = Layout(1.0, ("own",), shore=shore, reefs=np.array([(0, 0, 3.0), (900, 900, 3.0)]))
    patches = land_patches(layout, (-50, -50, 50, 50), 0.1)
    assert [(patch.outline.max().round(), patch.is_land) for patch in patches] == [(50, True), (10, False), (3, True)]


def test_many_episodes_give_the_worst_and_a_spread_of_the_rest(tmp_path):
    fine, bad = episode(), episode(outcome="collided")
    many = [evaluation(*(replace(bad if n % 1_000 == 7 else fine, name=str(n)) for n in range(10_000)))]
    selection = select(many)
    assert selection.indices[:10] == list(range(7, 10_000, 1_000))
    assert len(set(selection.indices)) == MAX_EPISODES

    write_report(many, tmp_path / "report.html")
    assert len(page_data(tmp_path / "report.html")["cases"]) == MAX_EPISODES
    assert "60 of 10,000 episodes" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert (tmp_path / "report.html").stat().st_size < 1_500_000


def test_charts_stop_at_their_budget_with_the_first_pilot_served_first(tmp_path, monkeypatch):
    monkeypatch.setattr(replay_data, "MAX_CHART_BYTES", 1)
    write_report([evaluation(episode(), episode())] * 2, tmp_path / "report.html")
    cases = page_data(tmp_path / "report.html")["cases"]
    assert [["chart" in voyage for voyage in case["voyages"]] for case in cases] == [[True, False], [False, False]]


@pytest.mark.parametrize(("name", "start"), [("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.svg", b"<?xml")])
def test_a_sheet_is_the_same_each_time_and_takes_no_name_for_a_formula(tmp_path, name, start):
    contents = []
    for _ in range(2):
        write_plot([evaluation(episode("$\\broken{$ <a>\n\0"), log())], tmp_path / name)
        contents.append((tmp_path / name).read_bytes())
    assert contents[0] == contents[1] and contents[0].startswith(start)


def test_each_pilot_is_on_the_sheet_in_its_colour(tmp_path):
    write_plot([evaluation(episode(swerve_m=swerve)) for swerve in (2_000, -2_000)], tmp_path / "a.png")
    pixels = np.asarray(Image.open(tmp_path / "a.png").convert("RGB"))[:900]
    first, second = (
        np.nonzero((pixels == tuple(bytes.fromhex(colour[1:]))).all(axis=2))[1].mean() for colour in PILOT_COLOURS[:2]
    )
    assert first > second + 50


def test_the_animation_plays_the_arrival_or_the_named_episode(tmp_path):
    pilots = [evaluation(episode("bad", outcome="collided", chart_frames=None), episode("fine"))]
    write_replay(pilots, tmp_path / "a.gif")
    reds = []
    with Image.open(tmp_path / "a.gif") as film:
        for frame in range(film.n_frames):
            film.seek(frame)
            reds.append(film.convert("RGB").getpixel((640, 200))[0])
    assert reds == pytest.approx(np.linspace(0, 255, 6), abs=8)

    write_replay(pilots, tmp_path / "b.gif", episode="bad")
    assert (tmp_path / "b.gif").read_bytes() != (tmp_path / "a.gif").read_bytes()
    with pytest.raises(InputError, match="No episode is named 'good'"):
        write_replay(pilots, tmp_path / "c.gif", episode="good")


@pytest.mark.parametrize(("write", "name"), [(write_report, "a.html"), (write_plot, "a.png"), (write_replay, "a.gif")])
def test_one_moment_of_one_ship_is_drawn_and_a_wrong_suffix_is_refused(tmp_path, write, name):
    sailed = log(headings=())
    pilots = [evaluation(replace(sailed, time_s=sailed.time_s[:1], ships=sailed.ships[:1]))]
    write(pilots, tmp_path / name)
    with pytest.raises(InputError, match="must end in"):
        write(pilots, tmp_path / "a.docx")
    assert [path.name for path in tmp_path.iterdir()] == [name]
