"""A drawing as a list of shapes and labels, so that the page, the sheet and the animation share one way to draw.

Lengths are in points, with y downwards.
"""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from marine_agents.evaluation.results import Floats

Anchor = Literal["start", "middle", "end"]

_ANGLES = np.linspace(0, 2 * np.pi, 48, endpoint=False)
_CIRCLE = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
# Starboard and ahead, for a length of 1.
HULL = np.array([(0, 0.56), (0.14, 0.34), (0.2, 0.08), (0.17, -0.44), (-0.17, -0.44), (-0.2, 0.08), (-0.14, 0.34)])


@dataclass(frozen=True)
class Shape:
    points: Floats
    stroke: str | None = None
    fill: str | None = None
    width: float = 0.6
    closed: bool = False
    dashes: tuple[float, float] | None = None
    opacity: float = 1.0


@dataclass(frozen=True)
class Label:
    x: float
    y: float  # of the baseline
    text: str
    size: float
    colour: str
    anchor: Anchor = "start"
    bold: bool = False
    upright: bool = False  # reads from bottom to top


@dataclass
class Sketch:
    """Labels lie over shapes."""

    width: float
    height: float
    shapes: list[Shape] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)


def text_width(text: str, size: float) -> float:
    """Roughly, in any sans-serif font."""
    return (0.58 * len(text) + 0.12 * sum(map(str.isupper, text))) * size


def circle(centre: ArrayLike, radius: float) -> Floats:
    return np.asarray(centre) + radius * _CIRCLE[:: 1 if radius > 2.5 else 4]


def rectangle(left: float, top: float, width: float, height: float) -> Floats:
    return np.array([(left, top), (left + width, top), (left + width, top + height), (left, top + height)])


def hull(centre: ArrayLike, heading_deg: float, length: float) -> Floats:
    sine, cosine = np.sin(np.radians(heading_deg)), np.cos(np.radians(heading_deg))
    return np.asarray(centre) + length * HULL @ np.array([(cosine, sine), (sine, -cosine)])


def star(centre: ArrayLike, radius: float) -> Floats:
    angles = np.arange(10) * np.pi / 5
    radii = np.tile([radius, 0.42 * radius], 5)
    return np.asarray(centre) + np.stack([radii * np.sin(angles), -radii * np.cos(angles)], axis=1)


def cross(centre: ArrayLike, radius: float, colour: str) -> list[Shape]:
    strokes = np.array([[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]])
    return [Shape(np.asarray(centre) + radius * stroke, colour, width=radius / 2.2) for stroke in strokes]
