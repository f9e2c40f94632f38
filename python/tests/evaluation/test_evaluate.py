import json

import numpy as np
import pandas as pd
import pytest

from evaluation_helpers import write_policy
from marine_agents.evaluation.surface import evaluate
from marine_agents.pilots import load_pilot
from marine_agents.scenarios import load_cases
from marine_agents.sim import Worlds


@pytest.fixture
def run(marine, tmp_path):
    def evaluated(*arguments):
        result = marine("evaluate", *arguments, "--json", tmp_path / "out.json", "--force")
        assert result.code == 0, result.err
        return json.loads((tmp_path / "out.json").read_text())

    return evaluated


def test_holding_course_fails_every_imazu_case_and_still_exits_0(run):
    document = run("straight", "--scenario", "imazu")
    summary = document["summary"]
    assert [summary[name] for name in ("episodes", "encounters", "collision_rate", "compliance_rate")] == [22, 50, 1, 0]
    assert [episode["encounters"][0]["type"] for episode in document["episodes"][:3]] == ["HO", "CR-GW", "OT-GW"]
    assert document["versions"]["marine-agents"]
    assert "obship_count" not in document["settings"]


def test_crashing_early_earns_no_compliance(run):
    summary = run("straight", "--scenario", "crowded")["summary"]
    assert summary["collision_rate"] >= 0.9
    assert summary["compliance_rate"] < 0.05


def test_types_match_the_titles_of_dnvs_situations(run, shared):
    folder = shared / "data/dnv/situations"
    episodes = run("straight", "--scenario", folder)["episodes"]
    assert sum(len(episode["encounters"]) for episode in episodes) == 140
    for episode in episodes:
        title = json.loads((folder / f"{episode['name']}.json").read_text())["title"]
        assert [encounter["type"] for encounter in episode["encounters"]] == title.split(", ")


def test_an_empty_sea_has_a_path_ratio_of_one(run):
    summary = run("vo", "--scenario", "crowded", "--episodes", 3, "--set", "obship_count=0", "--set", "Reef-Count=0")[
        "summary"
    ]
    assert (summary["arrival_rate"], summary["compliance_rate"]) == (1, None)
    assert summary["path_ratio"] == pytest.approx(1)


def test_tracks_score_as_they_were_evaluated(run, marine, tmp_path):
    tracks, again = tmp_path / "tracks.csv", tmp_path / "again.json"
    document = run("apf", "straight", "--scenario", "imazu", "--tracks", tracks)
    table = pd.read_csv(tracks)
    assert list(table) == ["episode", "time_s", "ship", "north_m", "east_m", "heading_deg", "speed_mps", "pilot"]
    assert marine("score", tracks, "--safe-distance", 926, "--json", again).code == 0
    scored = json.loads(again.read_text())
    for first, second in ((document, scored), (document["other_pilots"][0], scored["other_pilots"][0])):
        assert first["pilot"] == second["pilot"]
        for ran, read in zip(first["episodes"], second["episodes"], strict=True):
            assert (ran["name"], ran["min_distance_m"]) == (read["name"], pytest.approx(read["min_distance_m"]))
            assert [(each["ship"], each["type"], each["compliant"]) for each in ran["encounters"]] == [
                (each["ship"], each["type"], each["compliant"]) for each in read["encounters"]
            ]


def test_pilots_meet_the_same_episodes_however_they_are_batched():
    cases = load_cases("crowded", episodes=70)
    noisy = {"uav_noise_cells": 0.2}
    many, other = (evaluate(load_pilot(name), "crowded", cases, noisy).episodes for name in ("vo", "straight"))
    (alone,) = evaluate(load_pilot("vo"), "crowded", cases[-1:], noisy).episodes
    np.testing.assert_array_equal(alone.ships, many[-1].ships)
    for ours, theirs in zip(many, other, strict=True):
        np.testing.assert_array_equal(ours.ships[0], theirs.ships[0])


def test_a_comparison_gives_paired_differences_and_tables(run, tmp_path):
    document = run("straight", "vo", "--scenario", "crowded", "--episodes", 20, "--tables", tmp_path / "tables")
    (vo,) = document["other_pilots"]
    gain = vo["summary"]["arrival_rate"] - document["summary"]["arrival_rate"]
    assert vo["less_first_pilot"]["arrival_rate"]["value"] == pytest.approx(gain)
    encounters = pd.read_csv(tmp_path / "tables/encounters.csv").groupby("pilot")["compliant"]
    assert encounters.mean()["vo"] == pytest.approx(vo["summary"]["compliance_rate"])


def test_a_model_runs_with_its_own_settings_and_reports_its_shield(run, tmp_path):
    (tmp_path / "run").mkdir()
    write_policy(tmp_path / "run/Usv.onnx", {"chart_pixels": 36, "view_cells": 30})
    arguments = (tmp_path / "run", "--scenario", "crowded", "--episodes", 20)
    shielded, bare = run(*arguments), run(*arguments, "--no-shield")
    assert (shielded["settings"]["view_cells"], shielded["settings"]["shield"], bare["settings"]["shield"]) == (
        30,
        1,
        0,
    )
    assert 0 < shielded["summary"]["shield_rate"] < shielded["summary"]["shield_mask_rate"] < 1
    assert bare["summary"]["shield_rate"] is None
    assert shielded["summary"]["collision_rate"] < bare["summary"]["collision_rate"]


def test_chart_frames_are_those_that_the_pilot_saw():
    cases = load_cases("crowded", episodes=1)
    evaluation = evaluate(load_pilot("vo"), "crowded", cases, {"uav_noise_cells": 0.3})
    frames = evaluation.episodes[0].chart_frames()
    assert len(frames) == len(evaluation.episodes[0].time_s)
    with Worlds("Usv", 1, evaluation.settings, auto_reset=False) as worlds:
        worlds.start(0, cases[0].seed)
        for frame in frames[:-1]:
            np.testing.assert_array_equal(frame, worlds.chart[0])
            worlds.step(worlds.heuristic())
        np.testing.assert_array_equal(frames[-1], worlds.final_chart[0])


def test_an_underwater_suite_has_its_own_figures_and_tracks(run, tmp_path):
    summary = run("pd", "--scenario", "auv-step", "--episodes", 2, "--tracks", tmp_path / "tracks.csv")["summary"]
    assert set(summary["adjustment_time_s"]) == {"surge", "sway", "heave"}
    assert (tmp_path / "tracks.csv").read_text().startswith("episode,time_s,x_m,y_m,z_m,target_x_m,")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("lookahed --scenario imazu", "Did you mean lookahead?"),
        ("pd --scenario imazu", "under water"),
        ("vo --scenario auv-step", "on the surface"),
        ("vo vo --scenario imazu", "twice"),
        ("vo --scenario imazu --set obship_count=3", "generated suites only"),
        ("vo --scenario crowded --set obship_cout=3", "obship_count"),
        ("vo --scenario crowded --set uav_miss_rate=nan", "uav_miss_rate"),
        ("vo --scenario crowded --set uav_miss_rate", "a name and a number"),
        ("vo --scenario crowded --set order_set=1", "needs order_set = 2"),
        ("vo --scenario crowded --set shield=1", "needs shield = 0"),
        ("vo --scenario crowded --set heuristic=2", "needs heuristic = 1"),
        ("vo --scenario crowded --set layout=2", "crowded"),
        ("vo --scenario crowded --plot tracks.bmp", ".png"),
        ("vo --scenario imazu --replay a.gif --replay-episode imazu-99", "imazu-01"),
        ("vo --scenario imazu --json kept.json", "--force"),
        ("vo --scenario imazu --tables kept.json", "is a file"),
    ],
)
def test_bad_input_is_refused_before_any_work(marine, tmp_path, monkeypatch, arguments, named):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept.json").write_text("kept")
    result = marine("evaluate", *arguments.split(), "--tracks", "tracks.csv")
    assert (result.code, result.out) == (2, "")
    assert named in result.err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept.json", "kept")]
