"""The key to a grid of track plots. It names only what the plots hold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from marine_agents.report.palette import GOAL_COLOUR, PAPER
from marine_agents.report.scene import Scene
from marine_agents.report.sketch import Label, Shape, Sketch, circle, cross, hull, star, text_width
from marine_agents.report.track_plot import GOAL_RADIUS, MARK_RADIUS, SHIP_LENGTH, target_colour
from marine_agents.report.wording import TYPE_NAMES, shorten

_SIZE = 7.0
_ROW = 13.0
_SYMBOL = 24.0
_MARGIN = 8.0
_LINE = np.array([(-9.0, 0.0), (9.0, 0.0)])


def legend(scenes: Sequence[Scene], width: float, notes: Sequence[str] = ()) -> Sketch:
    sketch = Sketch(width, 0)
    y = 0.0
    plain: list[tuple[list[Shape], str]] = [([], note) for note in (*_notes(scenes), *notes)]
    for group in (list(_symbols(scenes)), plain):
        x = width
        for shapes, text in group:
            indent = _SYMBOL if shapes else 0.0
            length = indent + text_width(text, _SIZE)
            if x + length > width:
                x, y = _MARGIN, y + _ROW
            sketch.shapes += [replace(shape, points=shape.points + np.array([x + 10, y - 2.4])) for shape in shapes]
            sketch.labels.append(Label(x + indent, y, text, _SIZE, PAPER.ink if shapes else PAPER.faint))
            x += length + 8
    sketch.height = y + _MARGIN
    return sketch


def _symbols(scenes: Sequence[Scene]) -> Iterator[tuple[list[Shape], str]]:
    def track(colour: str, width: float) -> list[Shape]:
        return [Shape(_LINE, colour, width=width), Shape(hull((-6, 0), 90, SHIP_LENGTH), fill=colour, closed=True)]

    own = scenes[0].voyages[0].colour
    episodes = [voyage.episode for scene in scenes for voyage in scene.voyages]
    for voyage in scenes[0].voyages:
        yield track(voyage.colour, 1.4), f"own ship: {shorten(voyage.pilot, 40)}"
    seen = {encounter.type for episode in episodes for encounter in episode.encounters}
    for kind, name in TYPE_NAMES.items():
        if kind in seen:
            yield track(target_colour(scenes[0], kind), 0.7), f"{kind}: {name}"
    if any(len({each.ship for each in episode.encounters}) < episode.ships.shape[1] - 1 for episode in episodes):
        yield track(PAPER.traffic, 0.7), "other traffic"
    yield [Shape(_LINE, own), Shape(circle((0, 0), MARK_RADIUS), own, PAPER.water, closed=True)], "time mark"
    if any(episode.encounters for episode in episodes):
        pair = [
            Shape(hull((x, 0), heading, 0.8 * SHIP_LENGTH), colour, PAPER.water, closed=True)
            for x, heading, colour in ((6, 0, own), (-6, 180, PAPER.target))
        ]
        yield [Shape(_LINE * 0.6, PAPER.target, dashes=(0.8, 0.9)), *pair], "closest approach"
        yield [Shape(circle((3, 0), 4.5), own, width=0.5, closed=True)], "safe distance"
    if any(len(scene.layout.route) for scene in scenes):
        goal = Shape(star((6, 0), GOAL_RADIUS), PAPER.ink, GOAL_COLOUR, width=0.45, closed=True)
        yield [Shape(_LINE, PAPER.faint, width=0.5, dashes=(2.2, 2.2)), goal], "route and goal"
    if any(len(scene.layout.reefs) or len(scene.layout.shore) for scene in scenes):
        yield [Shape(circle((3, 0), 4), PAPER.coast, PAPER.land, closed=True)], "reef or shore"
    if any(episode.hit_something for episode in episodes):
        yield cross((3, 0), 3, PAPER.ink), "collided or grounded"


def _notes(scenes: Sequence[Scene]) -> Iterator[str]:
    if not all(each.compliant for scene in scenes for each in scene.voyages[0].episode.encounters):
        yield "✗ marks a target against which own ship broke a rule."
    yield "Ships are not to scale."
    if len(scenes[0].voyages) > 1:
        yield f"Titles and verdicts are those of {shorten(scenes[0].voyages[0].pilot, 40)}."
