"""Puts each label beside its point where it covers the least."""

import numpy as np
import shapely

from marine_agents.evaluation.results import Floats
from marine_agents.report.sea_map import SeaMap
from marine_agents.report.sketch import Label, text_width

_SIDES = np.array([(1, 0), (-1, 0), (0, -1), (0, 1), (0.8, -0.8), (-0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)])
_LINE_COST = 1
_LABEL_COST = 100


class LabelPlacer:
    """Keeps a raster of the map, one cell a point, with the cost of covering each."""

    def __init__(self, sea: SeaMap) -> None:
        self._corner = np.array([sea.left, sea.top])
        self._cells = int(sea.side) + 1
        self._cost = np.zeros((self._cells, self._cells), dtype=np.int32)

    def avoid(self, points: Floats) -> None:
        dense = shapely.get_coordinates(shapely.segmentize(shapely.linestrings(points), 1.0))
        x, y = np.clip(dense - self._corner, 0, self._cells - 1).astype(int).T
        self._cost[x, y] += _LINE_COST

    def place(self, point: Floats, text: str, size: float, colour: str, gap: float, needed: bool) -> list[Label]:
        """A label that is not needed is left out unless it covers nothing."""
        half = np.array([text_width(text, size) / 2, 0.42 * size])
        reaches = (gap, gap + size, gap + 2.2 * size) if needed else (gap,)
        centres = np.vstack([point + _SIDES * reach + np.sign(_SIDES) * half for reach in reaches])
        if needed:
            centres = np.clip(centres, self._corner + half + 2, self._corner + self._cells - half - 3)
        boxes = (np.hstack([centres - half, centres + half + 1]) - np.tile(self._corner, 2)).astype(int).tolist()
        costs = [
            int(self._cost[left:right, top:bottom].sum()) + 3 * (index // len(_SIDES))
            if min(left, top) >= 1 and max(right, bottom) < self._cells
            else np.inf
            for index, (left, top, right, bottom) in enumerate(boxes)
        ]
        best = int(np.argmin(costs))
        if costs[best] and not needed:
            return []
        left, top, right, bottom = boxes[best]
        self._cost[left - 1 : right + 1, top - 1 : bottom + 1] += _LABEL_COST
        return [Label(centres[best, 0], centres[best, 1] + 0.36 * size, text, size, colour, "middle", bold=needed)]
