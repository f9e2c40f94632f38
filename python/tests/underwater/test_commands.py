"""`marine evaluate` under water, and the figures of the shipped policies."""

import json

import pandas as pd
import pytest

SIDEWAYS = ("sway", "heave")


@pytest.fixture
def evaluated(marine, tmp_path):
    def run(pilot, suite, *options):
        outcome = marine("evaluate", pilot, "--scenario", suite, "--json", tmp_path / "out.json", "--force", *options)
        assert outcome.code == 0, outcome.err
        return json.loads((tmp_path / "out.json").read_text())["summary"]

    return run


def test_pretrained_settles_near_the_physical_limit(evaluated):
    summary = evaluated("pretrained", "auv-step", "--episodes", 1)
    for axis in SIDEWAYS:
        assert 2.58 < summary["adjustment_time_s"][axis] <= 2.65
        assert summary["steady_state_error_m"][axis] <= 0.0008
        assert summary["overshoot_m"][axis] <= 0.004
    assert summary["max_error_m"]["surge"] < 0.02
    assert max(summary["thrust_activity"].values()) < 0.01
    assert summary["adjustment_time_s"]["surge"] is None


def test_pretrained_tracks(evaluated):
    assert max(evaluated("pretrained", "auv-track")["mean_error_m"].values()) <= 0.010


def test_pretrained_beats_the_pid_when_disturbed(evaluated):
    policy, pid = (evaluated(pilot, "auv-disturbed")["mean_error_m"].values() for pilot in ("pretrained", "pd"))
    assert max(policy) <= 0.027 < min(pid)


def test_a_pilot_that_never_settles_still_gets_its_figures(marine, evaluated):
    idle = ("--set", "pd_position_gain=0", "--episodes", 2)
    summary = evaluated("pd", "auv-step", *idle)
    assert summary["adjustment_time_s"]["sway"] is None
    assert summary["steady_state_error_m"]["sway"] == 1
    assert "never" in marine("evaluate", "pd", "--scenario", "auv-step", *idle).out


def test_the_tracks_give_the_summary(evaluated, tmp_path):
    summary = evaluated("pd", "auv-track", "--episodes", 3, "--tracks", tmp_path / "tracks.csv")
    tracks = pd.read_csv(tmp_path / "tracks.csv")
    assert ",".join(tracks) == "episode,time_s,x_m,y_m,z_m,target_x_m,target_y_m,target_z_m"
    counted = tracks[tracks.time_s > 5]
    assert (counted.target_y_m - counted.y_m).abs().mean() == pytest.approx(summary["mean_error_m"]["sway"], abs=1e-4)


def test_an_episode_too_short_to_measure_is_refused(marine):
    outcome = marine("evaluate", "pd", "--scenario", "auv-track", "--set", "episode_s=5")
    assert outcome.code == 2
    assert "episode_s" in outcome.err


def test_the_report_and_the_plot_are_written(marine, tmp_path):
    page, plot = tmp_path / "step.html", tmp_path / "track.svg"
    assert marine("evaluate", "pd", "pretrained", "--scenario", "auv-step", "--episodes", 1, "--report", page).code == 0
    assert marine("evaluate", "pd", "--scenario", "auv-track", "--episodes", 1, "--plot", plot).code == 0
    assert all(text in page.read_text(encoding="utf-8") for text in ("Adjustment time, sway", "2.613", "image/png"))
    assert all(text in plot.read_text(encoding="utf-8") for text in ("z, down (m)", "Heave", "auv-track-0001"))
