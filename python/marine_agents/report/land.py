"""Shore and reefs, cut down to what one picture can show."""

from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from marine_agents.evaluation import Layout
from marine_agents.evaluation.results import Floats

Bounds = tuple[float, float, float, float]  # south, west, north, east


@dataclass(frozen=True)
class Patch:
    outline: Floats  # north, east
    is_land: bool  # False for water that land surrounds


def land_patches(layout: Layout, bounds: Bounds, detail_m: float) -> list[Patch]:
    """In the order in which to paint them."""
    window = shapely.box(*bounds)
    rings = _rings(layout.shore)
    rings = rings[shapely.intersects(window, shapely.envelope(rings))]
    _, enclosed = shapely.STRtree(rings).query(rings, predicate="contains_properly")
    depths = np.bincount(enclosed, minlength=len(rings))
    order = np.argsort(depths, kind="stable")
    areas = np.concatenate([shapely.simplify(rings[order], detail_m), _reefs(layout.reefs, bounds, detail_m)])
    is_land = np.concatenate([depths[order] % 2 == 0, np.full(len(areas) - len(rings), True)])
    parts, owners = shapely.get_parts(shapely.intersection(shapely.make_valid(areas), window), return_index=True)
    return [
        Patch(shapely.get_coordinates(part.exterior), bool(is_land[owner]))
        for part, owner in zip(parts, owners, strict=True)
        if isinstance(part, shapely.Polygon) and not part.is_empty
    ]


def _rings(edges: Floats) -> NDArray[np.object_]:
    """Joins edges, which come ring by ring."""
    rings, start = [], 0
    rows = edges.tolist()
    for index, row in enumerate(rows):
        if row[2:] == rows[start][:2] or index + 1 == len(rows) or row[2:] != rows[index + 1][:2]:
            if index - start >= 2:
                rings.append(shapely.polygons(np.vstack([edges[start : index + 1, :2], row[2:]])))
            start = index + 1
    return np.array(rings, dtype=object)


def _reefs(reefs: Floats, bounds: Bounds, detail_m: float) -> NDArray[np.object_]:
    centres, radii = reefs[:, :2], reefs[:, 2:]
    seen = reefs[((centres + radii >= bounds[:2]) & (centres - radii <= bounds[2:])).all(axis=1)]
    angles = np.linspace(0, 2 * np.pi, 32, endpoint=False)
    circle = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    return shapely.simplify(shapely.polygons(seen[:, None, :2] + seen[:, None, 2:] * circle), detail_m / 4)
