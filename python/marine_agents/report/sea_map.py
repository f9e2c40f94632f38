"""A scene's square of sea, placed on a sketch with equal axes and north up."""

import math

import numpy as np
import shapely

from marine_agents.evaluation.results import Floats
from marine_agents.report.palette import GOAL_COLOUR, Theme
from marine_agents.report.scene import Scene
from marine_agents.report.sketch import Shape, Sketch, circle, hull, rectangle, star
from marine_agents.report.wording import length_unit, round_step

_DETAIL_PT = 0.25
_MAX_GRID_LINES = 8.5


class SeaMap:
    def __init__(self, scene: Scene, left: float, top: float, side: float, theme: Theme) -> None:
        self.scene, self.left, self.top, self.side, self.theme = scene, left, top, side, theme
        self.scale = side / scene.span_m
        self.unit = length_unit(scene.span_m)
        self.grid_step = round_step(scene.span_m / self.unit.size / _MAX_GRID_LINES)
        # A log in UTM would otherwise have seven digits at each tick.
        self.from_start = bool(np.abs(scene.centre).max() > 20 * scene.span_m)
        self._origin = scene.voyages[0].tracks[0].poses[0, :2] if self.from_start else np.zeros(2)

    def place(self, positions: Floats) -> Floats:
        """From north and east, the first two of the last axis, to x and y."""
        offsets = (positions[..., :2] - self.scene.centre)[..., ::-1] * (self.scale, -self.scale)
        return offsets + np.array([self.left, self.top]) + self.side / 2

    def shows(self, point: Floats, inset: float = 0.0) -> bool:
        x, y = point[0] - self.left, point[1] - self.top
        return bool(inset <= x <= self.side - inset and inset <= y <= self.side - inset)

    def clip(self, points: Floats) -> list[Floats]:
        """The parts of a placed line that lie on the map."""
        if len(points) < 2:
            return []
        line = shapely.simplify(shapely.linestrings(points), _DETAIL_PT / 4, preserve_topology=False)
        inside = shapely.clip_by_rect(line, self.left, self.top, self.left + self.side, self.top + self.side)
        return [shapely.get_coordinates(part) for part in shapely.get_parts(inside) if part.length > 0]

    def line(
        self,
        positions: Floats,
        colour: str,
        width: float,
        dashes: tuple[float, float] | None = None,
        opacity: float = 1,
    ) -> list[Shape]:
        parts = self.clip(self.place(positions))
        return [Shape(part, colour, width=width, dashes=dashes, opacity=opacity) for part in parts]

    def ship(self, pose: Floats, length: float, fill: str, outline: str) -> list[Shape]:
        point = self.place(pose)
        if not self.shows(point, inset=length / 3):
            return []
        return [Shape(hull(point, pose[2], length), outline, fill, width=length / 14, closed=True)]

    def safe_ring(self, pose: Floats, colour: str, width: float) -> list[Shape]:
        ring = circle(self.place(pose), self.scene.layout.safe_distance_m * self.scale)
        return [Shape(part, colour, width=width, opacity=0.6) for part in self.clip(np.vstack([ring, ring[:1]]))]

    def ticks(self, axis: int) -> list[tuple[float, float]]:
        """Along north (0) or east (1): each round value in the map's unit, with its y or x."""
        step_m = self.grid_step * self.unit.size
        low = self.scene.bounds[axis] - self._origin[axis]
        numbers = range(math.ceil(low / step_m), math.floor((low + self.scene.span_m) / step_m) + 1)
        return [(n * self.grid_step, float(self.place(self._origin + n * step_m)[1 - axis])) for n in numbers]

    def draw_sea(self, sketch: Sketch, goal_radius: float) -> None:
        """Water, grid, land, route and goal."""
        theme, left, top, side, route = self.theme, self.left, self.top, self.side, self.scene.layout.route
        shapes = sketch.shapes
        shapes.append(Shape(rectangle(left, top, side, side), fill=theme.water, closed=True))
        shapes += [Shape(np.array([(left, y), (left + side, y)]), theme.grid, width=0.5) for _, y in self.ticks(0)]
        shapes += [Shape(np.array([(x, top), (x, top + side)]), theme.grid, width=0.5) for _, x in self.ticks(1)]
        for patch in self.scene.land(side / _DETAIL_PT):
            fill = theme.land if patch.is_land else theme.water
            shapes.append(Shape(self.place(patch.outline), theme.coast, fill, width=0.5, closed=True))
        if len(route):
            shapes += self.line(route, theme.faint, goal_radius / 9, dashes=(goal_radius / 2, goal_radius / 2))
            goal = star(self.place(route[-1]), goal_radius)
            shapes.append(Shape(goal, theme.ink, GOAL_COLOUR, width=goal_radius / 12, closed=True))
