"""One panel of the grid of track plots."""

from collections.abc import Sequence

import numpy as np

from marine_agents.evaluation.results import Encounter, Floats
from marine_agents.report import wording
from marine_agents.report.label_placer import LabelPlacer
from marine_agents.report.palette import PAPER, TYPE_COLOURS
from marine_agents.report.scene import Scene
from marine_agents.report.sea_map import SeaMap
from marine_agents.report.sketch import Label, Shape, Sketch, circle, cross, rectangle
from marine_agents.report.tracks import Track, pose_at

SHIP_LENGTH = 8.0
MARK_RADIUS = 1.25
GOAL_RADIUS = 5.5
_LEFT, _TOP, _RIGHT, _BOTTOM = 31.0, 26.0, 6.0, 25.0
_MAX_TIME_MARKS = 7.5
_MAX_NAMED_TARGETS = 12


def track_plot(scene: Scene, side: float = 160.0) -> Sketch:
    return _Panel(scene, side).sketch


def target_colour(scene: Scene, encounter_type: str) -> str:
    """With several pilots, colour is kept for them."""
    return TYPE_COLOURS[encounter_type] if len(scene.voyages) == 1 else PAPER.target


def _telling_encounters(scene: Scene) -> dict[int, Encounter]:
    """One for each target that some pilot met: the first pilot's if it has one, and a breach if there is one."""
    met: dict[int, Encounter] = {}
    for voyage in scene.voyages:
        for encounter in sorted(voyage.episode.encounters, key=lambda each: each.compliant):
            met.setdefault(encounter.ship, encounter)
    return met


class _Panel:
    """With several pilots, the title, the verdicts and the closest approaches are the first one's."""

    def __init__(self, scene: Scene, side: float) -> None:
        self.sketch = Sketch(_LEFT + side + _RIGHT, _TOP + side + _BOTTOM)
        self._scene = scene
        self._first = scene.voyages[0]
        self._sea = SeaMap(scene, _LEFT, _TOP, side, PAPER)
        self._placer = LabelPlacer(self._sea)
        duration_s = max(scene.duration_s, 1.0)
        self._time_unit = wording.time_unit(duration_s)
        self._mark_step = wording.round_step(duration_s / self._time_unit.size / _MAX_TIME_MARKS)
        self._met = _telling_encounters(scene)
        self._colours = {ship: target_colour(scene, encounter.type) for ship, encounter in self._met.items()}
        self._targets = sorted(scene.traffic(), key=lambda track: track.ship in self._colours)
        self._sea.draw_sea(self.sketch, GOAL_RADIUS)
        self._draw_tracks()
        self._draw_closest_approaches()
        self._draw_hits()
        self._name_targets()
        self._name_times()
        self._draw_axes()
        self._draw_title()

    def _add(self, shapes: Sequence[Shape]) -> None:
        self.sketch.shapes += shapes
        for shape in shapes:
            self._placer.avoid(shape.points)

    def _marks(self, track: Track) -> list[tuple[float, Floats]]:
        """Each round time after the start, in the time unit, with the ship's place on the sketch."""
        values = self._mark_step * np.arange(1, _MAX_TIME_MARKS)
        points = self._sea.place(track.at(values * self._time_unit.size))
        return [
            (value, point)
            for value, point in zip(values, points, strict=True)
            if track.holds(value * self._time_unit.size) and self._sea.shows(point, MARK_RADIUS)
        ]

    def _first_seen(self, track: Track) -> Floats | None:
        poses = track.at(np.linspace(track.time_s[0], track.time_s[-1], 100))
        inside = np.abs(poses[:, :2] - self._scene.centre).max(axis=1) * self._sea.scale < self._sea.side / 2 - 5
        return poses[inside][0] if inside.any() else None

    def _draw_tracks(self) -> None:
        styled = [(track, self._colours.get(track.ship, PAPER.traffic), 0.7) for track in self._targets]
        for voyage in reversed(self._scene.voyages):
            width = 1.4 if voyage is self._first else 1.0
            styled += [(track, voyage.colour, width) for track in voyage.tracks if track.ship == 0]
        for track, colour, width in styled:
            lines = self._sea.line(track.poses, colour, width)
            if colour == PAPER.traffic:
                self.sketch.shapes += lines
            else:
                self._add(lines)
                self._add(
                    [Shape(circle(at, MARK_RADIUS), colour, PAPER.water, 0.6, True) for _, at in self._marks(track)]
                )
            if (start := self._first_seen(track)) is not None:
                self._add(self._sea.ship(start, SHIP_LENGTH, colour, colour))
        if len(self._scene.layout.route):
            self._placer.avoid(circle(self._sea.place(self._scene.layout.route[-1]), GOAL_RADIUS - 1))

    def _draw_closest_approaches(self) -> None:
        voyage = self._first
        encounters = sorted(voyage.episode.encounters, key=lambda encounter: encounter.closest_distance_m)
        for rank, encounter in reversed(list(enumerate(encounters[:_MAX_NAMED_TARGETS]))):
            time_s = voyage.since_start(encounter.closest_time_s)
            own, target = (pose_at(voyage.tracks, ship, time_s) for ship in (0, encounter.ship))
            if own is None or target is None:
                continue
            colour = self._colours[encounter.ship]
            self._add(self._sea.line(np.array([own, target]), colour, 0.6, dashes=(0.8, 0.9)))
            if rank == 0:
                self._add(self._sea.safe_ring(own, voyage.colour, 0.5))
            self._add(self._sea.ship(target, 0.8 * SHIP_LENGTH, PAPER.water, colour))
            self._add(self._sea.ship(own, 0.8 * SHIP_LENGTH, PAPER.water, voyage.colour))

    def _draw_hits(self) -> None:
        for voyage in reversed(self._scene.voyages):
            if voyage.episode.hit_something:
                colour = PAPER.ink if len(self._scene.voyages) == 1 else voyage.colour
                self._add(cross(self._sea.place(voyage.episode.ships[-1, 0]), 3.0, colour))

    def _name_targets(self) -> None:
        breaches = {encounter.ship for encounter in self._first.episode.encounters if not encounter.compliant}
        for ship, encounter in list(self._met.items())[:_MAX_NAMED_TARGETS]:
            starts = (self._first_seen(track) for track in self._targets if track.ship == ship)
            if (start := next((pose for pose in starts if pose is not None), None)) is not None:
                colour, flag = (PAPER.bad, " ✗") if ship in breaches else (self._colours[ship], "")
                text = f"{ship} {encounter.type}{flag}"
                self.sketch.labels += self._placer.place(self._sea.place(start), text, 6, colour, 5.5, needed=True)

    def _name_times(self) -> None:
        named = [(track, self._first.colour) for track in self._first.tracks if track.ship == 0]
        named += [(track, self._colours[track.ship]) for track in self._targets if track.ship in self._colours]
        for track, colour in named[:_MAX_NAMED_TARGETS]:
            for value, point in self._marks(track):
                self.sketch.labels += self._placer.place(point, f"{value:g}", 5, colour, 3.0, needed=False)

    def _draw_axes(self) -> None:
        sea, labels = self._sea, self.sketch.labels
        bottom, middle = _TOP + sea.side, sea.side / 2
        self.sketch.shapes.append(Shape(rectangle(_LEFT, _TOP, sea.side, sea.side), PAPER.ink, closed=True))
        labels += [Label(_LEFT - 3, y + 2.2, _tick(value), 6, PAPER.ink, "end") for value, y in sea.ticks(0)]
        labels += [Label(x, bottom + 8.5, _tick(value), 6, PAPER.ink, "middle") for value, x in sea.ticks(1)]
        unit = f"{' of start' if sea.from_start else ''} ({sea.unit.symbol})"
        widest = max(len(_tick(value)) for value, _ in sea.ticks(0))
        labels.append(Label(_LEFT + middle, bottom + 18, f"East{unit}", 6.5, PAPER.ink, "middle"))
        beside_ticks = max(6.0, _LEFT - 7 - 4 * widest)
        labels.append(Label(beside_ticks, _TOP + middle, f"North{unit}", 6.5, PAPER.ink, "middle", upright=True))
        labels.append(
            Label(_LEFT + sea.side, bottom + 18, f"times in {self._time_unit.symbol}", 5.5, PAPER.faint, "end")
        )

    def _draw_title(self) -> None:
        episode = self._first.episode
        name = wording.shorten(self._scene.name, int(self._sea.side / 5.2))
        colour = PAPER.bad if wording.failed(episode) else PAPER.faint
        self.sketch.labels.append(Label(_LEFT, _TOP - 13.5, name, 8, PAPER.ink, bold=True))
        self.sketch.labels.append(Label(_LEFT, _TOP - 4.5, wording.result(episode), 6.3, colour))


def _tick(value: float) -> str:
    return f"{value:g}".replace("-", "\N{MINUS SIGN}")
