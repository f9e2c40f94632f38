import numpy as np
import pytest
from scipy import stats

from marine_agents.evaluation import estimates


@pytest.mark.parametrize(("hits", "count"), [(0, 22), (22, 22), (7, 50), (995, 1000)])
def test_a_rate_has_wilsons_interval(hits, count):
    estimate = estimates.proportion([True] * hits + [False] * (count - hits))
    assert estimate.interval == pytest.approx(stats.binomtest(hits, count).proportion_ci(method="wilson"))


def test_a_mean_has_students_interval():
    values = [1.0, 1.1, 1.05, 1.4]
    assert estimates.mean(values).interval == pytest.approx(stats.ttest_1samp(values, 0).confidence_interval())
    assert estimates.mean([1.0]).interval is None
    assert estimates.mean([]) is None


def test_the_interval_holds_when_the_encounters_of_an_episode_fail_together():
    rng, covered = np.random.default_rng(0), 0
    for _ in range(500):
        counts = rng.integers(1, 10, 100)
        totals = rng.binomial(counts, rng.beta(0.8, 0.2, 100))
        low, high = estimates.pooled_proportion(totals.tolist(), counts.tolist()).interval
        covered += low <= 0.8 <= high
    assert 0.92 < covered / 500 < 0.98


def test_pairing_narrows_a_difference_but_never_to_nothing():
    hard = [(False, False)] * 500 + [(True, True)] * 490
    better = estimates.paired_difference([*hard, *[(True, False)] * 10])
    assert better.value == 0.01
    assert 0 < better.interval[0] < 0.01 < better.interval[1] < 0.02
    low, high = estimates.paired_difference(hard).interval
    assert low < 0 < high
