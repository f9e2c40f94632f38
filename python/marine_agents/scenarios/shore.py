"""Places the land of a GeoJSON file around a scenario."""

import math
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import shapely
from shapely.affinity import translate

from marine_agents.scenarios.geojson import Features, read_geojson
from marine_agents.scenarios.model import Scenario
from marine_agents.scenarios.projection import LocalPlane
from marine_agents.scenarios.units import Point
from marine_agents.scenarios.validation import naming

# A file with nothing this near is of another place, or has latitude and longitude swapped.
NEAREST_LAND_M = 200_000.0
TOLERANCE_SAFE_DISTANCES = 0.01

_SHORTEST_DEGREE_M = 110_500.0
_LONGEST_DEGREE_M = 111_700.0
_STRETCH_POINTS = 1000
_THINNING_SHARE = 0.1  # of the tolerance
_LONGEST_EDGE_DEG = 0.01  # edges are straight in degrees, and so bend on the plane


def add_shore(scenario: Scenario, plane: LocalPlane, path: Path) -> Scenario:
    features = _cached_features(path, path.stat().st_mtime_ns if path.exists() else 0)
    reach_m = max(math.hypot(*point) for point in scenario.route) + scenario.surroundings_m
    tolerance_m = TOLERANCE_SAFE_DISTANCES * scenario.safe_distance_m
    thinning_m = _THINNING_SHARE * tolerance_m
    with naming(path):
        spots = np.array(features.reefs).reshape(-1, 3)
        reefs = np.column_stack([plane.points(spots[:, 1], spots[:, 0]), spots[:, 2]])
        ranges_m = np.hypot(reefs[:, 0], reefs[:, 1]) - reefs[:, 2]
        within = partial(_land_within, features, plane, thinning_m)
        land = within(reach_m)
        nearest_m = max(reach_m, NEAREST_LAND_M)
        if land.is_empty and (ranges_m > nearest_m).all() and within(nearest_m).is_empty:
            raise ValueError(
                f"coordinates: nothing lies within {nearest_m / 1000:,.0f} km of own ship, at longitude "
                f"{plane.longitude:g} and latitude {plane.latitude:g}. GeoJSON puts longitude first"
            )
        land = shapely.transform(
            shapely.segmentize(land, _LONGEST_EDGE_DEG), lambda degrees: plane.points(degrees[:, 1], degrees[:, 0])
        )
        land = shapely.make_valid(land).simplify(tolerance_m - thinning_m)
        return scenario.changed(
            reefs=[*scenario.reefs, *reefs[ranges_m <= reach_m].tolist()], shore=[*scenario.shore, *_rings(land)]
        )


@lru_cache(maxsize=1)
def _cached_features(path: Path, modified_ns: int) -> Features:
    """A folder of scenarios shares one shore."""
    return read_geojson(path)


def _land_within(features: Features, plane: LocalPlane, thinning_m: float, reach_m: float) -> shapely.Geometry:
    """In degrees, with longitudes that run on across the 180th meridian."""
    half_height = reach_m / _SHORTEST_DEGREE_M
    farthest_latitude = min(abs(plane.latitude) + half_height, 90)
    half_width = min(half_height / math.cos(math.radians(farthest_latitude)), 180)
    tree = shapely.STRtree(features.polygons)
    pieces = []
    for shift in (-360, 0, 360):
        west, south = plane.longitude + shift - half_width, plane.latitude - half_height
        window = shapely.box(west, south, west + 2 * half_width, south + 2 * half_height)
        near = tree.geometries[tree.query(window)]
        long = shapely.get_num_coordinates(near) > _STRETCH_POINTS
        near[long] = [_thinned(polygon, thinning_m / _LONGEST_DEGREE_M) for polygon in near[long]]
        near = shapely.make_valid(near)
        pieces += [translate(piece, -shift) for piece in _polygons(shapely.intersection(near, window))]
    return shapely.union_all(pieces)


def _thinned(polygon: shapely.Polygon, tolerance: float) -> shapely.Polygon:
    """Stretch by stretch: on a whole ring of many inlets, every later step would take quadratic time."""
    rings = []
    for points in map(shapely.get_coordinates, shapely.get_rings(polygon)):
        if len(points) > _STRETCH_POINTS + 1:
            starts = range(0, len(points) - 1, _STRETCH_POINTS)
            stretches = [shapely.LineString(points[start : start + _STRETCH_POINTS + 1]) for start in starts]
            points = shapely.get_coordinates(shapely.simplify(stretches, tolerance, preserve_topology=False))
        rings.append(points)
    return shapely.Polygon(rings[0], rings[1:])


def _polygons(geometry: shapely.Geometry) -> list[shapely.Polygon]:
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]


def _rings(land: shapely.Geometry) -> list[list[Point]]:
    """The format's rings have no holes, so land is cut in two through each lake."""
    rings = []
    pending = _polygons(land)
    while pending:
        polygon = pending.pop()
        holes = [hole for hole in map(shapely.Polygon, polygon.interiors) if hole.area > 1]
        if not holes:
            rings.append(list(polygon.exterior.coords)[:-1])
            continue
        south, west, north, east = polygon.bounds
        cut = sorted(hole.point_on_surface().x for hole in holes)[len(holes) // 2]
        halves = shapely.box([south - 1, cut], west - 1, [cut, north + 1], east + 1)
        pending += _polygons(shapely.intersection(polygon, halves))
    return rings
