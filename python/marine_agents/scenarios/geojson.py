"""Reads GeoJSON (RFC 7946): polygons are land, and points with a radius are reefs."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from marine_agents.scenarios.validation import Number, naming, read_json

MAX_MIB = 128
MAX_DEPTH = 8

# WGS 84, and the datums of North America and Europe, which lie within 2 m of it.
_GEOGRAPHIC_CRS = r"CRS:?8[34]|\b(4326|4269|4258)\b"


@dataclass
class Features:
    """In degrees, with longitude as x. A polygon that crosses the 180th meridian runs past 180."""

    polygons: list[shapely.Polygon] = field(default_factory=list)
    reefs: list[tuple[float, float, float]] = field(default_factory=list)  # longitude, latitude, radius_m


class _ReefProperties(BaseModel):
    radius_m: Number = Field(gt=0)


def read_geojson(path: Path) -> Features:
    content = read_json(path, MAX_MIB)
    features = Features()
    with naming(path):
        if isinstance(content, dict) and content.get("crs") and not re.search(_GEOGRAPHIC_CRS, str(content["crs"])):
            raise ValueError("crs: the coordinates are not longitude and latitude. Export them in EPSG:4326")
        _gather(content, {}, features, 0)
        if not features.polygons and not features.reefs:
            raise ValueError("holds no polygon, and no point with a radius_m")
    return features


def _gather(item: Any, properties: Any, features: Features, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ValueError(f"nested deeper than the limit of {MAX_DEPTH} levels")
    kind = str(item.get("type", "")).strip().lower() if isinstance(item, dict) else ""
    if kind in ("featurecollection", "geometrycollection"):
        key = "features" if kind == "featurecollection" else "geometries"
        for index, member in enumerate(_list(item.get(key), key)):
            with naming(f"{key}[{index}]"):
                _gather(member, properties, features, depth + 1)
    elif kind == "feature":
        if "geometry" not in item:
            raise ValueError("geometry is missing")
        if item["geometry"] is not None:
            _gather(item["geometry"], item.get("properties"), features, depth + 1)
    elif kind in ("polygon", "multipolygon"):
        coordinates = _list(item.get("coordinates"), "coordinates")
        polygons = [coordinates] if kind == "polygon" else coordinates
        features.polygons += [_polygon(rings) for rings in polygons if _list(rings, "coordinates")]
    elif kind in ("point", "multipoint"):
        with naming("a point is a reef, whose properties need a radius"):
            radius_m = _ReefProperties.model_validate(properties or {}).radius_m
        positions = _positions([item.get("coordinates")] if kind == "point" else item.get("coordinates"))
        features.reefs += [(longitude, latitude, radius_m) for longitude, latitude in positions.tolist()]
    elif kind in ("linestring", "multilinestring"):
        raise ValueError("a line does not say which side is land. Give the land as polygons")
    else:
        raise ValueError("type: must be FeatureCollection, Feature, Polygon, MultiPolygon or Point")


def _list(value: Any, name: str) -> list[Any]:
    if not isinstance(value, list):
        raise ValueError(f"{name}: must be a list")
    return value


def _positions(found: Any) -> NDArray[np.float64]:
    try:
        positions = np.array([(position[0], position[1]) for position in found if isinstance(position, list)], float)
    except (TypeError, ValueError, LookupError, OverflowError):
        positions = np.empty(0)
    if positions.ndim != 2 or len(positions) != len(found):
        raise ValueError("coordinates: each position must be [longitude, latitude]")
    valid = (np.abs(positions) <= (360, 90)).all(axis=1)
    if not valid.all():
        raise ValueError(f"coordinates: {positions[~valid][0].tolist()} is not [longitude, latitude] in degrees")
    return positions


def _polygon(rings: list[Any]) -> shapely.Polygon:
    shell, *holes = (_unwrapped(_positions(ring)) for ring in rings)
    middle = (shell[:, 0].min() + shell[:, 0].max()) / 2
    return shapely.Polygon(shell, [hole - (360 * round((hole[0, 0] - middle) / 360), 0) for hole in holes])


def _unwrapped(ring: NDArray[np.float64]) -> NDArray[np.float64]:
    """Takes an edge from 179 to -179 the short way. A ring around a pole is left as it is."""
    if len(ring) < 4 and (len(ring) < 3 or (ring[0] == ring[-1]).all()):
        raise ValueError("coordinates: a ring needs three corners or more")
    steps = np.diff(ring[:, 0], append=ring[0, 0])
    turns = np.cumsum(np.where((np.abs(steps) > 180) & (np.abs(steps) < 360), -np.sign(steps), 0))
    if turns[-1] == 0:
        ring[1:, 0] += 360 * turns[:-1]
    return ring
