"""The benchmark's reasoning, on made-up times. Nothing here is timed."""

import pytest

from benchmarks.figures import Budget
from benchmarks.goals import arrives, tracks
from benchmarks.race import Race
from benchmarks.rates import rates
from benchmarks.trial import OURS, Mark, Trial
from marine_agents.sim import Worlds

CAP_S = 40


@pytest.fixture
def race(monkeypatch):
    def make(*reached_s):
        def run(trial, _python):
            trial.reached_s, trial.marks = reached_s[trial.seed - 1], [Mark(CAP_S, 1000, 100)]
            return trial

        monkeypatch.setattr(Trial, "run", run)
        return Race("peer", {}, "tracking", 1, Budget(1, CAP_S, 3, 3, None))

    return make


def test_a_ratio_is_of_medians_and_a_capped_peer_gives_only_a_bound(race):
    ours = race([1, 2], [1, 8], [1])
    _, finished = race([2, 12], [2, 9], [2, 30]).figures(ours, 2)
    assert (finished.measured, finished.verdict) == ("12.0 s (seeds: 12.0, 9.0, 30.0); we are 1.5x", "MISSED: 2x")

    capped = race([3], [5])
    halfway, goal = capped.figures(ours, 2)
    assert "we are 4.0x" in halfway.measured
    assert goal.measured == "not reached in 40 s (seeds: not reached, not reached); we are over 5.0x"
    assert goal.verdict == "met: 2x"
    assert list(capped.figures(ours, 10))[-1].verdict.startswith("undecided")
    assert list(ours.figures(capped, 2))[-1].verdict == "MISSED: 2x"
    assert list(capped.figures(capped, 2))[-1].verdict.startswith("undecided")


def test_learners_take_turns_and_a_peer_keeps_its_better_median(monkeypatch):
    speeds = {(OURS, 2): [900, 300, 600], ("peer", 1): [100, 500, 150], ("peer", 2): [200, 190, 210]}
    order = []

    def run(trial):
        order.append((trial.learner, trial.threads))
        trial.marks = [Mark(1, 0, 100), Mark(2, speeds[order[-1]].pop(0), 100)]
        return trial

    monkeypatch.setattr(Trial, "run", run)
    monkeypatch.setattr("benchmarks.rates.CORES", 2)
    _, peer = rates("work", {"behaviors": {"Usv": {"hyperparameters": {}}}}, {"peer": 4}, Budget(1, 1, 1, 3, None))
    assert order == list(speeds) * 3
    assert (peer.measured, peer.verdict) == ("200 steps/s (190 to 210) with 2 thread(s); we are 3.0x", "MISSED: 4x")


def test_the_goals_tell_a_good_pilot_from_a_bad_one():
    assert tracks(Worlds.heuristic, {}, 0.015)
    assert not tracks(lambda worlds: worlds.heuristic() * 0, {}, 0.05)
    assert arrives(Worlds.heuristic, {"shield": 1}, 0.8)
    assert not arrives(Worlds.heuristic, {"shield": 0}, 0.5)
