"""A ship's motion, reduced to the fixes that a picture needs."""

from dataclasses import dataclass

import numpy as np

from marine_agents.evaluation import Episode
from marine_agents.evaluation.results import Floats

MAX_SHIPS = 100
MAX_FIXES = 2_000
_POSITION_TOLERANCE = 0.005  # of the safe distance
_HEADING_TOLERANCE_DEG = 2.0


@dataclass(frozen=True)
class Track:
    """One unbroken stay of a ship. Times count from the episode's start, and headings do not wrap."""

    ship: int
    time_s: Floats
    poses: Floats  # [fixes, 3]: north_m, east_m, heading_deg

    def holds(self, time_s: float) -> bool:
        return bool(self.time_s[0] - 1e-6 <= time_s <= self.time_s[-1] + 1e-6)

    def at(self, time_s: float | Floats) -> Floats:
        return _interpolate(time_s, self.time_s, self.poses)

    def between(self, start_s: float, end_s: float) -> Floats:
        inner = self.time_s[(self.time_s > start_s) & (self.time_s < end_s)]
        return self.at(np.concatenate([[start_s], inner, [end_s]]))


def episode_tracks(episode: Episode) -> list[Track]:
    """Own ship's come first."""
    time_s = episode.time_s - episode.time_s[0]
    tolerance_m = _POSITION_TOLERANCE * episode.layout.safe_distance_m
    tolerance = np.array([tolerance_m, tolerance_m, _HEADING_TOLERANCE_DEG])
    tracks = []
    for ship in _ships_to_draw(episode):
        present = np.isfinite(episode.ships[:, ship, :2]).all(axis=1)
        for start, stop in np.flatnonzero(np.diff(present, prepend=False, append=False)).reshape(-1, 2):
            poses = np.nan_to_num(episode.ships[start:stop, ship, :3])
            poses[:, 2] = np.unwrap(poses[:, 2], period=360)
            kept = _key_fixes(time_s[start:stop], poses / tolerance)
            tracks.append(Track(ship, time_s[start:stop][kept], poses[kept]))
    return tracks


def pose_at(tracks: list[Track], ship: int, time_s: float) -> Floats | None:
    return next((track.at(time_s) for track in tracks if track.ship == ship and track.holds(time_s)), None)


def _ships_to_draw(episode: Episode) -> list[int]:
    """Own ship, those it had encounters with, then those that came nearest."""
    count = episode.ships.shape[1]
    if count <= MAX_SHIPS:
        return list(range(count))
    offsets = episode.ships[:, :, :2] - episode.ships[:, :1, :2]
    nearest = np.fmin.reduce(np.hypot(offsets[..., 0], offsets[..., 1]), axis=0)
    met = {0, *(encounter.ship for encounter in episode.encounters)}
    return sorted(sorted(np.argsort(nearest).tolist(), key=lambda ship: ship not in met)[:MAX_SHIPS])


def _key_fixes(time_s: Floats, values: Floats) -> list[int]:
    """Douglas and Peucker's method with errors taken at equal times, so that a change of speed survives."""
    kept = np.unique([0, len(time_s) - 1])
    while len(kept) < MAX_FIXES / 2:
        errors = np.abs(values - _interpolate(time_s, time_s[kept], values[kept])).max(axis=1)
        if errors.max() <= 1:
            break
        worst_in_leg = np.repeat(np.maximum.reduceat(errors, kept), np.diff(kept, append=len(time_s)))
        candidates = np.flatnonzero((errors == worst_in_leg) & (errors > 1))
        _, first_in_leg = np.unique(np.searchsorted(kept, candidates), return_index=True)
        before = len(kept)
        kept = np.union1d(kept, candidates[first_in_leg])
        if len(kept) == before:  # fixes that share one time
            break
    return kept.tolist()


def _interpolate(at: float | Floats, time_s: Floats, values: Floats) -> Floats:
    return np.array([np.interp(at, time_s, column) for column in values.T]).T
