"""Scenarios typed by hand. Every key carries its unit."""

import math
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from marine_agents.scenarios.model import (
    DEFAULT_LENGTH_M,
    DEFAULT_SAFE_DISTANCE_M,
    MAX_SHIPS,
    SAFE_DISTANCE_RANGE_M,
    OwnShip,
    Scenario,
    Ship,
    Vessel,
)
from marine_agents.scenarios.options import ScenarioOptions
from marine_agents.scenarios.projection import LocalPlane
from marine_agents.scenarios.routes import SAME_POINT_M, route_fixes, steady_fixes
from marine_agents.scenarios.units import KNOT_MPS, Point, along, course_between
from marine_agents.scenarios.validation import Course, Latitude, Length, Longitude, Number, Speed, naming
from marine_agents.yaml_files import read_yaml

VERSION = 1

_LONG_NAMES = {"latitude": "lat", "longitude": "lon"}


class _Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, found: Any) -> Any:
        if not isinstance(found, dict):
            return found
        fields: dict[str, Any] = {}
        for key, value in found.items():
            name = re.sub(r"[-\s]+", "_", str(key).strip().lower())
            name = _LONG_NAMES.get(name, name)
            if name not in cls.model_fields:
                close = get_close_matches(name[:40], cls.model_fields, 2)
                hint = f"Did you mean {' or '.join(close)}?" if close else f"Use {', '.join(cls.model_fields)}"
                raise ValueError(f"'{name[:40]}' is not a key here. {hint}")
            if name in fields:
                raise ValueError(f"'{name}' stands twice. Keep one")
            # An empty list is ordinary; an empty number is a slip, which a default would hide.
            if value is None and name not in ("ships", "reefs", "name", "description"):
                raise ValueError(f"'{name}' has no value. Give one, or leave the key out")
            fields[name] = value
        return {name: value for name, value in fields.items() if value is not None}


class _Place(_Part):
    north_m: Number | None = None
    east_m: Number | None = None
    lat: Latitude | None = None
    lon: Longitude | None = None

    def point(self, plane: LocalPlane | None) -> Point:
        if self.north_m is not None and self.east_m is not None and self.lat is None and self.lon is None:
            return self.north_m, self.east_m
        if self.lat is None or self.lon is None or self.north_m is not None or self.east_m is not None:
            raise ValueError("a position is north_m and east_m, or else lat and lon")
        if plane is None:
            raise ValueError("lat and lon can be used only when own ship's start is in lat and lon too")
        return plane.point(self.lat, self.lon)


class _Moving(_Part):
    speed_kn: Speed | None = None
    speed_mps: Annotated[Speed, Field(le=100)] | None = None

    def speed(self, default_mps: float | None = None) -> float:
        if self.speed_kn is not None and self.speed_mps is not None:
            raise ValueError("has both speed_kn and speed_mps. Keep one")
        speed_mps = self.speed_mps if self.speed_kn is None else self.speed_kn * KNOT_MPS
        if speed_mps is not None:
            return speed_mps
        if default_mps is None:
            raise ValueError("needs speed_kn or speed_mps")
        return default_mps


class _Leg(_Place, _Moving):
    pass


class _Own(_Place, _Moving):
    name: str = ""
    heading_deg: Course | None = None
    length_m: Length | None = None
    route: list[_Place] = []
    goal: _Place | None = None


class _Target(_Place, _Moving):
    name: str = ""
    course_deg: Course | None = None
    length_m: Length | None = None
    route: list[_Leg] = []
    start_s: Annotated[Number, Field(ge=0, le=1e6)] = 0.0
    leaves: bool = False


class _Reef(_Place):
    name: str = ""
    radius_m: Annotated[Number, Field(gt=0)]


class _Current(_Moving):
    towards_deg: Course


class _File(_Part):
    version: int = VERSION
    name: str = ""
    description: str = ""
    safe_distance_m: Annotated[Number, Field(ge=SAFE_DISTANCE_RANGE_M[0], le=SAFE_DISTANCE_RANGE_M[1])] = (
        DEFAULT_SAFE_DISTANCE_M
    )
    vessel: Annotated[Vessel, BeforeValidator(lambda name: str(name).strip().lower())] = "imazu"
    own: _Own
    ships: list[_Target] = Field([], max_length=MAX_SHIPS)
    reefs: list[_Reef] = []
    current: _Current | None = None
    shore: str | None = None


def read_short_yaml(path: Path, name: str, options: ScenarioOptions) -> tuple[Scenario, LocalPlane | None]:
    content = read_yaml(path)
    with naming(path):
        if isinstance(content, dict) and str(content.get("version", VERSION)) not in (str(VERSION), f"{VERSION}.0"):
            raise ValueError(f"version: this release reads version {VERSION} only. Update marine-agents")
        file = _File.model_validate(content)
        plane = None if file.own.lat is None or file.own.lon is None else LocalPlane(file.own.lat, file.own.lon)
        scenario = _scenario(file, plane, name, options)
        if file.shore is not None:
            if plane is None:
                raise ValueError("shore: GeoJSON can be placed only when own ship's start is in lat and lon")
            from marine_agents.scenarios.shore import add_shore

            scenario = add_shore(scenario, plane, path.parent / file.shore.replace("\\", "/"))
    return scenario, plane


def _scenario(file: _File, plane: LocalPlane | None, name: str, options: ScenarioOptions) -> Scenario:
    fields: dict[str, Any] = {"safe_distance_m": file.safe_distance_m, "vessel": file.vessel, "ships": [], "reefs": []}
    # In proportion, so that a file for boats does not fill its water with ships.
    usual_length_m = DEFAULT_LENGTH_M * file.safe_distance_m / DEFAULT_SAFE_DISTANCE_M
    with naming("own"):
        fields["own"], fields["route"] = _own_ship(file.own, plane, file.own.length_m or usual_length_m)
    for index, target in enumerate(file.ships):
        with naming(f"ships[{index}]"):
            fields["ships"].append(_target(target, index + 1, plane, target.length_m or usual_length_m))
    for index, reef in enumerate(file.reefs):
        with naming(f"reefs[{index}]"):
            fields["reefs"].append((*reef.point(plane), reef.radius_m))
    if file.current:
        with naming("current"):
            fields["current_mps"] = along(file.current.towards_deg, file.current.speed())
    return Scenario(name=name, **(fields | options.overrides))


def _own_ship(own: _Own, plane: LocalPlane | None, length_m: float) -> tuple[OwnShip, list[Point]]:
    points = [own.point(plane)]
    places = {f"route[{index}]": place for index, place in enumerate(own.route)}
    for field, place in (places | {"goal": own.goal} if own.goal else places).items():
        with naming(field):
            point = place.point(plane)
        if math.dist(point, points[-1]) > SAME_POINT_M:
            points.append(point)
    (north_m, east_m), *route = points
    if not route:
        raise ValueError("needs a goal, or a route, that leads away from its start")
    heading_deg = course_between(points[0], route[0]) if own.heading_deg is None else own.heading_deg
    ship = OwnShip(north_m=north_m, east_m=east_m, heading_deg=heading_deg, speed_mps=own.speed(), length_m=length_m)
    return ship, route


def _target(target: _Target, number: int, plane: LocalPlane | None, length_m: float) -> Ship:
    start, speed_mps = target.point(plane), target.speed()
    if target.route and target.course_deg is not None:
        raise ValueError("has both course_deg and a route. Keep one")
    if target.route:
        legs = []
        for index, leg in enumerate(target.route):
            with naming(f"route[{index}]"):
                speed_mps = leg.speed(speed_mps)
                legs.append((leg.point(plane), speed_mps))
        fixes = route_fixes(start, legs, target.start_s)
    elif target.leaves:
        raise ValueError("leaves at the end of its route, but has no route")
    elif target.course_deg is None and speed_mps > 0:
        raise ValueError("needs course_deg or a route")
    else:
        course_deg = target.course_deg or 0.0
        if plane and target.lat is not None and target.lon is not None:
            course_deg = plane.course(target.lat, target.lon, course_deg)
        fixes = steady_fixes(start, course_deg, speed_mps, target.start_s)
    return Ship(name=target.name or f"target {number}", length_m=length_m, leaves=target.leaves, fixes=fixes)
