"""Figures with 95% confidence intervals. Episodes are the independent draws; the encounters in one are not."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri, stdtrit

_UPPER_QUANTILE = 0.975


@dataclass(frozen=True)
class Estimate:
    value: float
    interval: tuple[float, float] | None  # None when one episode leaves the spread unknown
    count: int  # the episodes, encounters or decisions that it rests on


def proportion(flags: Sequence[bool]) -> Estimate | None:
    """Wilson's interval, which holds at 0% and 100%."""
    if not flags:
        return None
    share = sum(flags) / len(flags)
    return Estimate(share, _wilson(share, len(flags)), len(flags))


def mean(values: Sequence[float]) -> Estimate | None:
    """Student's interval."""
    return pooled_mean(values, [1] * len(values), bounds=(-math.inf, math.inf))


def pooled_mean(
    totals: Sequence[float], counts: Sequence[int], bounds: tuple[float, float] = (0.0, 1.0)
) -> Estimate | None:
    """The mean of items that come in groups, from each group's total and count."""
    if not sum(counts):
        return None
    value, variance, groups = _ratio(totals, counts)
    if groups < 2:
        return Estimate(value, None, sum(counts))
    margin = float(stdtrit(groups - 1, _UPPER_QUANTILE)) * math.sqrt(variance)
    return Estimate(value, (max(bounds[0], value - margin), min(bounds[1], value + margin)), sum(counts))


def pooled_proportion(totals: Sequence[float], counts: Sequence[int]) -> Estimate | None:
    """Wilson's interval, on as many independent items as would vary as much as these grouped ones do."""
    if not sum(counts):
        return None
    share, variance, groups = _ratio(totals, counts)
    # With no spread to go by, assume the worst: that the items of a group stand or fall together.
    effective_count = min(sum(counts), share * (1 - share) / variance) if variance > 0 else groups
    return Estimate(share, _wilson(share, effective_count), sum(counts))


def paired_difference(pairs: Sequence[tuple[bool, bool]]) -> Estimate | None:
    """The first's rate less the second's. Bonett and Price's interval adds one disagreement each way."""
    if not pairs:
        return None
    wins, losses = sum(a and not b for a, b in pairs), sum(b and not a for a, b in pairs)
    won, lost = (wins + 1) / (len(pairs) + 2), (losses + 1) / (len(pairs) + 2)
    margin = float(ndtri(_UPPER_QUANTILE)) * math.sqrt((won + lost - (won - lost) ** 2) / (len(pairs) + 2))
    interval = max(-1.0, won - lost - margin), min(1.0, won - lost + margin)
    return Estimate((wins - losses) / len(pairs), interval, len(pairs))


def _ratio(totals: Sequence[float], counts: Sequence[int]) -> tuple[float, float, int]:
    """A ratio estimator, its variance over groups, and how many groups hold anything."""
    value = math.fsum(totals) / sum(counts)
    groups = int(np.count_nonzero(counts))
    residuals = np.asarray(totals) - value * np.asarray(counts)
    variance = groups / (groups - 1) * float(np.square(residuals).sum()) / sum(counts) ** 2 if groups > 1 else 0.0
    return value, variance, groups


def _wilson(share: float, count: float) -> tuple[float, float]:
    weight = float(ndtri(_UPPER_QUANTILE)) ** 2 / count
    centre = (share + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return max(0.0, min(share, centre - margin)), min(1.0, max(share, centre + margin))
