"""One case as every picture shows it: a square of sea, and each pilot's voyage across it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from marine_agents.evaluation import Episode, Evaluation
from marine_agents.evaluation.results import Floats
from marine_agents.report.land import Bounds, Patch, land_patches
from marine_agents.report.palette import pilot_colour
from marine_agents.report.tracks import Track, episode_tracks, pose_at

_MARGIN = 1.2
_FEW_SHIPS = 6


@dataclass(frozen=True)
class Voyage:
    pilot: str
    colour: str
    episode: Episode
    tracks: list[Track]

    def since_start(self, time_s: float) -> float:
        return time_s - float(self.episode.time_s[0])


class Scene:
    def __init__(self, evaluations: Sequence[Evaluation], index: int) -> None:
        self.voyages = [
            Voyage(each.pilot, pilot_colour(number), each.episodes[index], episode_tracks(each.episodes[index]))
            for number, each in enumerate(evaluations)
        ]
        self.name = self.voyages[0].episode.name
        self.layout = self.voyages[0].episode.layout
        self.duration_s = max(voyage.episode.duration_s for voyage in self.voyages)
        points = np.vstack([self.layout.route, *(part for voyage in self.voyages for part in _action(voyage))])
        low, high = points.min(axis=0), points.max(axis=0)
        self.centre: Floats = (low + high) / 2
        self.span_m = float(max(*(high - low), 4 * self.layout.safe_distance_m)) * _MARGIN

    @property
    def bounds(self) -> Bounds:
        (north, east), half = self.centre, self.span_m / 2
        return north - half, east - half, north + half, east + half

    def land(self, resolution: float) -> list[Patch]:
        """`resolution` is how many details fit across the scene."""
        return land_patches(self.layout, self.bounds, self.span_m / resolution)

    def traffic(self) -> list[Track]:
        """The targets for a picture of all pilots: the first pilot's, for as long as any voyage that agrees lasts."""
        first = self.voyages[0].episode.ships[:, 1:, :2]
        agreeing = [
            voyage
            for voyage in self.voyages
            if np.array_equal(voyage.episode.ships[: len(first) - 1, 1:, :2], first[:-1], equal_nan=True)
        ]
        longest = max(agreeing, key=lambda voyage: voyage.episode.duration_s)
        return [track for track in longest.tracks if track.ship != 0]


def _action(voyage: Voyage) -> list[Floats]:
    """What must be in view: own track, each closest approach and, unless that would shrink a crowd, each entry."""
    few = voyage.episode.ships.shape[1] <= _FEW_SHIPS
    points = [track.poses[:, :2] for track in voyage.tracks if track.ship == 0]
    for encounter in voyage.episode.encounters:
        for time_s in (encounter.closest_time_s, *[encounter.entry_time_s] * few):
            pose = pose_at(voyage.tracks, encounter.ship, voyage.since_start(time_s))
            if pose is not None:
                points.append(pose[None, :2])
    return points
