"""Vessels' reports, joined into tracks along which a position is known at every moment."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from marine_agents.scenarios.projection import ellipsoid
from marine_agents.scenarios.units import KNOT_MPS

UNDER_WAY_MPS = 2 * KNOT_MPS
MAX_SPEED_MPS = 100 * KNOT_MPS
MAX_GAP_S = 600.0
MAX_GAP_AT_REST_S = 3600.0
AT_REST_M = 50.0

Floats = NDArray[np.float64]


class Tracks:
    """Fixes in order of vessel and time. A leg joins a fix to the next, and a track is an unbroken run of legs.

    A track breaks where its vessel falls silent, or jumps faster than any vessel sails.
    """

    def __init__(self, fixes: dict[str, NDArray[Any]], particulars: pd.DataFrame) -> None:
        """Empties `fixes` (mmsi, time_s, latitude, longitude, course_deg), so that a large file is not held twice."""
        self.particulars = particulars  # by MMSI: name, length_m and first_row
        position = _earth_centred(fixes["latitude"], fixes["longitude"])
        joined, _ = _legs(fixes["mmsi"], fixes["time_s"], position)
        # A fix that joins neither neighbour is a glitch, without which the neighbours may well join.
        kept = joined | np.roll(joined, 1)
        mmsi, self.time_s, self.latitude, self.longitude, self.course_deg = (
            fixes.pop(name)[kept] for name in ("mmsi", "time_s", "latitude", "longitude", "course_deg")
        )
        self.position = [position.pop(0)[kept] for _ in range(3)]
        joined, self.under_way = _legs(mmsi, self.time_s, self.position)  # for the leg that each fix begins

        self.last = np.flatnonzero(~joined)
        self.first = np.append(0, self.last + 1)[:-1]
        self.mmsi = mmsi[self.first]
        self.start_s, self.end_s = self.time_s[self.first], self.time_s[self.last]

    def track_of(self, fixes: Any) -> Any:
        return np.searchsorted(self.last, fixes)

    def leg_at(self, tracks: NDArray[Any], time_s: Floats) -> NDArray[Any]:
        """The leg of each track that holds each time, or the nearest."""
        low, high = self.first[tracks], self.last[tracks]
        while (high - low > 1).any():
            middle = (low + high) // 2
            before = self.time_s[middle] <= time_s
            low, high = np.where(before, middle, low), np.where(before, high, middle)
        return low

    def position_on(self, legs: NDArray[Any], time_s: Floats) -> Floats:
        """[3, N] metres from the Earth's centre."""
        share = (time_s - self.time_s[legs]) / (self.time_s[legs + 1] - self.time_s[legs])
        return np.array([axis[legs] + share * (axis[legs + 1] - axis[legs]) for axis in self.position])

    def course_on(self, legs: Any, time_s: Any) -> Floats:
        """The course reported nearest in time or, when that was not available, the leg's own."""
        reported = self.course_deg[legs + (self.time_s[legs + 1] - time_s < time_s - self.time_s[legs])]
        ends = self.longitude[legs], self.latitude[legs], self.longitude[legs + 1], self.latitude[legs + 1]
        return np.where(np.isnan(reported), ellipsoid().inv(*ends)[0] % 360, reported.astype(float).round(2))

    def spell_under_way(self, legs: Any) -> tuple[Floats, Floats]:
        """When the run of legs under way that holds each of these begins and ends."""
        following = np.searchsorted(self._stops, legs)
        return self.time_s[self._stops[following - 1] + 1], self.time_s[self._stops[following]]

    @cached_property
    def _stops(self) -> NDArray[Any]:
        return np.append(-1, np.flatnonzero(~self.under_way))

    def label(self, mmsi: int) -> str:
        name = self.particulars.at[mmsi, "name"]
        return f"{name} ({mmsi})" if name else str(mmsi)


def _legs(mmsi: NDArray[Any], time_s: Floats, position: list[Floats]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """For each fix: whether it joins the next, and whether it is under way to it."""
    joined, under_way = np.zeros((2, len(mmsi)), bool)
    gap_s = np.diff(time_s)
    length_m = np.zeros_like(gap_s)
    for axis in position:
        length_m += np.square(np.diff(axis))
    np.sqrt(length_m, out=length_m)
    heard = (gap_s <= MAX_GAP_S) | ((gap_s <= MAX_GAP_AT_REST_S) & (length_m <= AT_REST_M))
    joined[:-1] = (mmsi[1:] == mmsi[:-1]) & heard & (length_m <= MAX_SPEED_MPS * gap_s + AT_REST_M)
    under_way[:-1] = joined[:-1] & (length_m >= UNDER_WAY_MPS * gap_s)
    return joined, under_way


def _earth_centred(latitude: Floats, longitude: Floats) -> list[Floats]:
    """Straight lines between these are distances anywhere on the globe, with no seam and no pole."""
    sine = np.sin(np.radians(latitude))
    radius = ellipsoid().a / np.sqrt(1 - ellipsoid().es * sine**2)
    z = radius * (1 - ellipsoid().es) * sine
    radius *= np.sqrt(1 - sine**2)
    del sine
    return [radius * np.cos(np.radians(longitude)), radius * np.sin(np.radians(longitude)), z]
