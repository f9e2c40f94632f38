import json
import math
import shutil

import numpy as np
import pytest
from PIL import Image

from marine_agents.studies import bootstrap
from marine_agents.studies.bootstrap import curve_band, seed_difference, seed_mean
from marine_agents.studies.jobs import RunResult
from marine_agents.studies.outcome import reached_at
from marine_agents.studies.study_file import Milestone
from study_samples import HERE


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(HERE / "stored", tmp_path / "stored")


def test_intervals_from_five_seeds_mostly_hold_the_truth(monkeypatch):
    monkeypatch.setattr(bootstrap, "RESAMPLES", 2_000)
    draws = np.random.default_rng(1).normal(size=(300, 2, 5))
    for intervals in ([seed_mean(a).interval for a, _ in draws], [seed_difference(a, b).interval for a, b in draws]):
        assert 0.87 < np.mean([low <= 0 <= high for low, high in intervals]) < 0.995


def test_missing_seeds_are_counted_out_and_too_few_have_no_interval():
    estimate = seed_mean(np.array([np.nan, 1, 2, 4, 5]))
    assert (estimate.value, estimate.interval, estimate.count) == (3, None, 4)
    assert seed_mean(np.array([np.nan])) is None


def test_curves_logged_at_different_steps_are_compared_where_all_have_data():
    seeds = [(np.arange(5.0), np.arange(5.0)), (np.array([1.0, 3]), np.array([3.0, 5]))] * 3
    assert np.array(curve_band(seeds)).tolist() == [[1, 2, 3], [2, 3, 4], [1, 2, 3], [3, 4, 5]]


def test_milestones():
    curve = [(10, 0.0), (20, 0.9), (30, 0.1), (40, 0.85), (50, 0.95)]
    assert reached_at(Milestone(curve="", above=0), curve) == 20
    assert reached_at(Milestone(curve="", above=0.8, stays=True), curve) == 40
    assert math.isnan(reached_at(Milestone(curve="", above=0.95), curve))


def test_one_command_draws_everything_from_the_stored_tables(marine, stored):
    index = json.loads((stored / "study.json").read_text())
    (stored / "study.json").write_text(json.dumps({**index, "title": "<b>[a](b) $x$"}))
    assert marine("sweep", "--redraw", stored.parent).code == 0
    for name in ("curves", "intervals"):
        assert (stored / f"{name}.pdf").read_bytes().startswith(b"%PDF")
        assert (0, 0x72, 0xB2) in {colour[:3] for _, colour in Image.open(stored / f"{name}.png").getcolors(1 << 24)}
    page = (stored / "summary.md").read_text(encoding="utf-8")
    assert page.startswith(r"# \<b\>\[a\](b) \$x\$")
    assert "| aerdpg less ddpg | **10 (" in page and "1 of 5 seeds" in page


def test_a_stored_result_loads():
    assert RunResult.model_validate_json((HERE / "stored/result.json").read_text()).figures == {"steps": 100}


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("study.json", '"version": 1', '"version": 2', "has version 2"),
        ("study.json", "{", "[", "not valid JSON"),
        ("runs.csv", "ddpg,2", "ddpg,1", "stand twice"),
        ("runs.csv", "aerdpg,2", "other,2", "no variant 'other'"),
        ("curves.csv", "step", "time", "no column named step"),
    ],
)
def test_damaged_tables_are_refused_by_name(marine, stored, name, old, new, message):
    (stored / name).write_text((stored / name).read_text().replace(old, new))
    code, _, err = marine("sweep", "--redraw", stored)
    assert code == 2 and name in err and message in err
