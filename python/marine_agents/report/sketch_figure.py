"""Paints sketches with Matplotlib's renderers. One artist for a whole sketch is many times faster than Axes."""

from functools import cache

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from marine_agents.report.sketch import Label, Shape, Sketch

_SHARE_BEFORE_ANCHOR = {"start": 0.0, "middle": 0.5, "end": 1.0}


class SketchArtist(Artist):
    def __init__(self, sketch: Sketch, left: float = 0.0, top: float = 0.0) -> None:
        super().__init__()
        self._sketch = sketch
        self._corner = (left, top)

    def draw(self, renderer: RendererBase) -> None:
        scale = np.asarray(renderer.points_to_pixels(1.0)).item()
        height = renderer.get_canvas_width_height()[1]
        place = Affine2D().translate(*self._corner).scale(scale, -scale).translate(0, height)
        for shape in self._sketch.shapes:
            _draw_shape(renderer, place, shape)
        for label in self._sketch.labels:
            _draw_label(renderer, place, label)


def _draw_shape(renderer: RendererBase, place: Affine2D, shape: Shape) -> None:
    pen = renderer.new_gc()
    pen.set_foreground(to_rgba(shape.stroke or "none", shape.opacity), isRGBA=True)
    pen.set_linewidth(shape.width if shape.stroke else 0)
    pen.set_capstyle("butt" if shape.dashes else "round")
    pen.set_dashes(0, shape.dashes)
    pen.set_snap(False)
    path = Path(np.vstack([shape.points, shape.points[:1]]), closed=True) if shape.closed else Path(shape.points)
    renderer.draw_path(pen, path, place, to_rgba(shape.fill, shape.opacity) if shape.fill else None)
    pen.restore()


def _draw_label(renderer: RendererBase, place: Affine2D, label: Label) -> None:
    if not label.text.strip():
        return
    font = _font(label.size, label.bold)
    x, y = place.transform((label.x, label.y))
    if share := _SHARE_BEFORE_ANCHOR[label.anchor]:
        before = share * renderer.get_text_width_height_descent(label.text, font, ismath=False)[0]
        x, y = (x, y - before) if label.upright else (x - before, y)
    if renderer.flipy():
        y = renderer.get_canvas_width_height()[1] - y
    pen = renderer.new_gc()
    pen.set_foreground(label.colour)
    renderer.draw_text(pen, x, y, label.text, font, 90 if label.upright else 0)
    pen.restore()


@cache
def _font(size: float, bold: bool) -> FontProperties:
    return FontProperties(family=["DejaVu Sans"], size=size, weight="bold" if bold else "normal")
