"""Writes a sketch as inline SVG."""

from markupsafe import Markup

from marine_agents.report.page import render
from marine_agents.report.sketch import Shape, Sketch


def svg(sketch: Sketch) -> Markup:
    return render("sketch.svg", sketch=sketch, outline=_outline)


def _outline(shape: Shape) -> str:
    numbers = " ".join(map("{:g}".format, shape.points.round(1).ravel().tolist()))
    return f"M{numbers}{'Z' if shape.closed else ''}"
