"""95% bootstrap intervals of means over seeds."""

from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr, stdtrit

from marine_agents.evaluation import Estimate
from marine_agents.evaluation.results import Floats

RESAMPLES = 10_000
# A resample cannot leave the range of the seeds, and that of four misses the true median one time in eight.
MIN_SEEDS = 5


def seed_mean(values: Floats) -> Estimate | None:
    """Seeds that lack the figure (NaN) are left out, and show in the count."""
    values = values[np.isfinite(values)]
    if not len(values):
        return None
    means = _resampled_means(values, np.random.default_rng(0))
    return Estimate(float(values.mean()), _interval(means, len(values)), len(values))


def seed_difference(values: Floats, baseline: Floats) -> Estimate | None:
    """Unpaired: two trainers make different use of one seed."""
    values, baseline = values[np.isfinite(values)], baseline[np.isfinite(baseline)]
    count = min(len(values), len(baseline))
    if not count:
        return None
    generator = np.random.default_rng(0)
    differences = _resampled_means(values, generator) - _resampled_means(baseline, generator)
    return Estimate(float(values.mean() - baseline.mean()), _interval(differences, count), count)


def curve_band(seeds: Sequence[tuple[Floats, Floats]]) -> tuple[Floats, Floats, Floats, Floats]:
    """From each seed's steps and values: the steps that all of them span, and there the mean, low and high."""
    steps = max((steps for steps, _ in seeds), key=len)
    steps = np.unique(np.clip(steps, max(each[0] for each, _ in seeds), min(each[-1] for each, _ in seeds)))
    values = np.array([np.interp(steps, *seed) for seed in seeds])
    mean = values.mean(axis=0)
    if len(seeds) < MIN_SEEDS:
        return steps, mean, mean, mean
    low, high = _bounds(_resampled_means(values, np.random.default_rng(0)), len(seeds))
    return steps, mean, low, high


def _resampled_means(values: Floats, generator: np.random.Generator) -> Floats:
    """Seeds lie along the first axis."""
    count = len(values)
    return generator.multinomial(count, np.full(count, 1 / count), RESAMPLES) @ values / count


def _interval(resampled: Floats, count: int) -> tuple[float, float] | None:
    if count < MIN_SEEDS:
        return None
    low, high = _bounds(resampled, count)
    return float(low), float(high)


def _bounds(resampled: Floats, count: int) -> Floats:
    """Plain percentiles are much too narrow for a few seeds, so the tail is set to match Student's t."""
    tail = ndtr(-np.sqrt(count / (count - 1)) * stdtrit(count - 1, 0.975))
    return np.quantile(resampled, [tail, 1 - tail], axis=0)
