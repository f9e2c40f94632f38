"""Finds where two vessels under way came close, in time that grows with the number of reports.

Legs are dropped into cells of space and time, and only legs that share a cell are compared.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from marine_agents.scenarios.ais.tracks import MAX_GAP_S, Floats, Tracks

DEFAULT_WITHIN_M = 500.0
WITHIN_RANGE_M = (1.0, 20_000.0)
# Two vessels that stay apart for this long have ended one pass, and may begin another.
APART_S = 180.0
MAX_PASSES = 5_000_000
MAX_LEGS_IN_CELL = 5_000

_SLICE_S = 120.0
_BATCH_LEGS = 50_000

Indices = NDArray[Any]


def find_passes(tracks: Tracks, within_m: float = DEFAULT_WITHIN_M) -> pd.DataFrame:
    """Closest first: time_s, distance_m, and for each vessel (a, b) its MMSI and the leg it was on."""
    found, count = [], 0
    for legs, first_slice, last_slice in _batches(tracks):
        found.append(_merged(_contacts(tracks, legs, first_slice, last_slice, within_m)))
        count += len(found[-1])
        if count > MAX_PASSES:
            raise ValueError(f"past the limit of {MAX_PASSES:,} passes. Lower --within, or split the file")
    passes = _merged(pd.concat(found, ignore_index=True))
    del found
    passes = passes[_were_apart(tracks, passes, within_m)]
    passes = passes.assign(mmsi_a=tracks.mmsi[passes.track_a], mmsi_b=tracks.mmsi[passes.track_b])
    columns = ["time_s", "distance_m", "mmsi_a", "mmsi_b", "leg_a", "leg_b"]
    return passes[columns].sort_values("distance_m", kind="stable", ignore_index=True)


def _batches(tracks: Tracks) -> Iterator[tuple[Indices, int, int]]:
    """Runs of whole time slices, each with the legs under way that may reach into it. There is at least one."""
    legs = np.flatnonzero(tracks.under_way).astype(np.int32)
    legs = legs[np.argsort(tracks.time_s[legs])]
    start_s = tracks.time_s[legs]
    firsts = np.unique(start_s[::_BATCH_LEGS] // _SLICE_S).tolist() or [0]
    for first, following in zip(firsts, [*firsts[1:], 2**40], strict=True):
        low, high = np.searchsorted(start_s, [first * _SLICE_S - MAX_GAP_S, following * _SLICE_S])
        yield np.sort(legs[low:high]), int(first), int(following) - 1


def _contacts(tracks: Tracks, legs: Indices, first_slice: int, last_slice: int, within_m: float) -> pd.DataFrame:
    """The closest approach of each two legs that come within the distance."""
    low = np.maximum(tracks.time_s[legs] // _SLICE_S, first_slice).astype(np.int64)
    high = np.minimum(tracks.time_s[legs + 1] // _SLICE_S, last_slice).astype(np.int64)
    owner, slices = _spread(low, high)
    legs = legs[owner]  # now pieces of legs, each within one slice
    start_s = np.maximum(tracks.time_s[legs], slices * _SLICE_S)
    end_s = np.minimum(tracks.time_s[legs + 1], (slices + 1) * _SLICE_S)
    start = tracks.position_on(legs, start_s)
    velocity = tracks.position_on(legs, start_s + 1) - start
    track = tracks.track_of(legs)

    close = [(np.empty(0, int), np.empty(0, int), np.empty(0), np.empty(0))]
    for a, b in _neighbours(start, start + velocity * (end_s - start_s), slices, within_m):
        from_s, until_s = np.maximum(start_s[a], start_s[b]), np.minimum(end_s[a], end_s[b])
        meet = np.flatnonzero((from_s < until_s) & (track[a] != track[b]))
        a, b, from_s, until_s = a[meet], b[meet], from_s[meet], until_s[meet]
        velocity_a, velocity_b = velocity.take(a, axis=1), velocity.take(b, axis=1)
        offset = start.take(b, axis=1) + velocity_b * (from_s - start_s[b])
        offset -= start.take(a, axis=1) + velocity_a * (from_s - start_s[a])
        closing = velocity_b - velocity_a
        wait_s = -(offset * closing).sum(axis=0) / np.maximum((closing * closing).sum(axis=0), 1e-12)
        wait_s = np.clip(wait_s, 0, until_s - from_s)
        distance_m = np.linalg.norm(offset + closing * wait_s, axis=0)
        near = distance_m < within_m
        close.append((a[near], b[near], (from_s + wait_s)[near], distance_m[near]))
    a, b, time_s, distance_m = map(np.concatenate, zip(*close, strict=True))
    a, b = np.minimum(a, b), np.maximum(a, b)
    return pd.DataFrame(
        {
            "track_a": track[a].astype(np.int32),
            "track_b": track[b].astype(np.int32),
            "leg_a": legs[a],
            "leg_b": legs[b],
            "time_s": time_s,
            "distance_m": distance_m,
            "from_s": np.maximum(start_s[a], start_s[b]),
            "until_s": np.minimum(end_s[a], end_s[b]),
        }
    )


def _neighbours(start: Floats, end: Floats, slices: Indices, within_m: float) -> Iterator[tuple[Indices, Indices]]:
    """Pairs of pieces in one slice whose boxes, widened by the distance, overlap as seen from above the traffic.

    Flattening the globe only brings pieces nearer, so no pair is lost.
    """
    if not len(slices):
        return
    axes = np.linalg.svd(start.mean(axis=1)[np.newaxis])[2][1:]
    start, end = np.einsum("ij,jn->in", axes, start), np.einsum("ij,jn->in", axes, end)
    low, high = np.minimum(start, end) - within_m / 2, np.maximum(start, end) + within_m / 2
    cell_m = max(1.5 * float(np.mean(high - low)), 500.0)
    low_cell, high_cell = (low // cell_m).astype(np.int64), (high // cell_m).astype(np.int64)
    piece, column = _spread(low_cell[0], high_cell[0])
    entry, row = _spread(low_cell[1][piece], high_cell[1][piece])
    piece, column = piece[entry], column[entry]
    # Two boxes may share several cells. They are paired in the one where each axis is the first for either box.
    corner = ((column == low_cell[0][piece]) + 2 * (row == low_cell[1][piece])).astype(np.int8)
    cell = (slices[piece] << 32) + (column << 16) + row
    order = np.argsort(cell)
    cell, piece, corner = np.append(cell[order], np.iinfo(np.int64).max), piece[order], corner[order]
    sharing = np.arange(len(piece))
    for step in range(1, MAX_LEGS_IN_CELL + 1):
        sharing = sharing[cell[sharing] == cell[sharing + step]]
        if not len(sharing):
            return
        if step == 1 and (cell[MAX_LEGS_IN_CELL:] == cell[:-MAX_LEGS_IN_CELL]).any():
            raise ValueError(f"past the limit of {MAX_LEGS_IN_CELL:,} reports in one place and time. Lower --within")
        first = sharing[(corner[sharing] | corner[sharing + step]) == 3]
        yield piece[first], piece[first + step]


def _spread(low: Indices, high: Indices) -> tuple[Indices, Indices]:
    """Every whole number of each range, with the index of its range."""
    counts = np.maximum(high - low + 1, 0)
    owner = np.repeat(np.arange(len(low)), counts)
    return owner, np.arange(len(owner)) + (low - np.cumsum(counts) + counts)[owner]


def _merged(contacts: pd.DataFrame) -> pd.DataFrame:
    """One row for each spell that two tracks spend near each other: its closest contact, and its whole span."""
    if contacts.empty:
        return contacts
    pair = (contacts.track_a.to_numpy(np.int64) << 32) + contacts.track_b.to_numpy()
    order = np.lexsort((contacts.from_s, pair))
    from_s, until_s, distance_m = (contacts[name].to_numpy()[order] for name in ("from_s", "until_s", "distance_m"))
    begins = np.append(True, (np.diff(pair[order]) != 0) | (from_s[1:] - until_s[:-1] > APART_S))
    starts, spell = np.flatnonzero(begins), np.cumsum(begins) - 1
    closest = np.flatnonzero(distance_m == np.minimum.reduceat(distance_m, starts)[spell])
    closest = closest[np.diff(spell[closest], prepend=-1) != 0]
    return contacts.take(order[closest]).assign(from_s=from_s[starts], until_s=np.maximum.reduceat(until_s, starts))


def _were_apart(tracks: Tracks, passes: pd.DataFrame, within_m: float) -> NDArray[np.bool_]:
    """False for vessels that keep company, as a tug and its tow do."""
    a, b = passes.track_a.to_numpy(), passes.track_b.to_numpy()
    both_heard = np.maximum(tracks.start_s[a], tracks.start_s[b]), np.minimum(tracks.end_s[a], tracks.end_s[b])
    apart = np.zeros(len(passes), bool)
    for moment_s in (passes.from_s.to_numpy() - APART_S, passes.until_s.to_numpy() + APART_S):
        time_s = np.clip(moment_s, *both_heard)
        offset = tracks.position_on(tracks.leg_at(a, time_s), time_s)
        offset -= tracks.position_on(tracks.leg_at(b, time_s), time_s)
        apart |= np.linalg.norm(offset, axis=0) >= within_m
    return apart
