"""The grid of track plots on one sheet, for a paper."""

import math
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from marine_agents.evaluation import Evaluation
from marine_agents.report.legend import legend
from marine_agents.report.scene import Scene
from marine_agents.report.selection import select
from marine_agents.report.sketch_figure import SketchArtist
from marine_agents.report.style import paper_style, save_figure
from marine_agents.report.track_plot import track_plot

_FULL_PAGE = 24
_POINTS_PER_INCH = 72


def write_plot(evaluations: Sequence[Evaluation], path: Path) -> None:
    """A suite that fits keeps its own order, as papers print it."""
    selection = select(evaluations, when_too_many=_FULL_PAGE)
    whole = len(selection.indices) == len(evaluations[0].episodes)
    scenes = [Scene(evaluations, index) for index in (sorted(selection.indices) if whole else selection.indices)]
    columns = _columns(len(scenes))
    panels = [track_plot(scene, side={1: 340.0, 2: 240.0}.get(columns, 160.0)) for scene in scenes]
    width, height = panels[0].width, panels[0].height
    bottom = math.ceil(len(panels) / columns) * height
    key = legend(scenes, columns * width, notes=[] if whole else [selection.description])
    with paper_style():
        figure = Figure(figsize=(key.width / _POINTS_PER_INCH, (bottom + key.height) / _POINTS_PER_INCH))
        for number, panel in enumerate(panels):
            figure.add_artist(SketchArtist(panel, number % columns * width, number // columns * height))
        figure.add_artist(SketchArtist(key, top=bottom))
        save_figure(figure, path)


def _columns(panels: int) -> int:
    """Upright, like a page."""
    return panels if panels <= 3 else math.ceil(math.sqrt(panels * 2 / 3))
