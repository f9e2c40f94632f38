"""DNV's traffic situations (maritime-schema), as ship-traffic-generator has written them from 0.2 on."""

import math
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from marine_agents.scenarios.model import DEFAULT_LENGTH_M, MAX_SHIPS, OwnShip, Scenario, Ship
from marine_agents.scenarios.options import ScenarioOptions
from marine_agents.scenarios.projection import LocalPlane
from marine_agents.scenarios.routes import SAME_POINT_M, route_fixes, steady_fixes
from marine_agents.scenarios.units import KNOT_MPS, Point, along, course_between
from marine_agents.scenarios.validation import Course, Latitude, Length, Longitude, Number, Speed, naming, read_json

MAX_MIB = 32


class _Part(BaseModel):
    """Fields bear their present names. Older names and snake_case are mapped to them, and nulls are dropped."""

    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)
    older_names: ClassVar[dict[str, str]] = {}

    @model_validator(mode="before")
    @classmethod
    def _modernise(cls, found: Any) -> Any:
        if not isinstance(found, dict):
            return found
        names = {name.replace("_", ""): to_camel(name) for name in cls.model_fields} | cls.older_names
        return {
            names.get(key.strip().lower().replace("_", ""), key): value
            for key, value in found.items()
            if value is not None
        }


class _Position(_Part):
    older_names = {"latitude": "lat", "longitude": "lon"}
    lat: Latitude
    lon: Longitude


class _State(_Part):
    older_names = {"speed": "sog", "course": "cog"}
    position: _Position | None = None
    sog: Speed | None = None
    cog: Course | None = None
    heading: Course | None = None


class _Channel(_Part):
    value: Speed | None = None


class _LegData(_Part):
    sog: _Channel = _Channel()


class _Leg(_Part):
    sog: Speed | None = None
    data: _LegData = _LegData()


class _Waypoint(_Part):
    position: _Position
    leg: _Leg = _Leg()
    data: _LegData = _LegData()  # where the leg's data stood before there were legs

    @model_validator(mode="before")
    @classmethod
    def _bare_position(cls, found: Any) -> Any:
        return {"position": found} if isinstance(found, dict) and "latitude" in found else found

    @property
    def sog(self) -> float | None:
        return _first(self.leg.data.sog.value, self.leg.sog, self.data.sog.value)


class _Dimensions(_Part):
    length: Length | None = None
    a: Length | None = None
    b: Length | None = None


class _Static(_Part):
    name: str = ""
    length: Length | None = None
    dimensions: _Dimensions = _Dimensions()
    init_delay: Annotated[Number, Field(ge=0, le=1e6)] = 0.0

    @property
    def length_m(self) -> float:
        size = self.dimensions
        return size.length or self.length or (size.a + size.b if size.a and size.b else DEFAULT_LENGTH_M)


class _Ship(_Part):
    older_names = {"startpose": "initial"}
    static: _Static = _Static()
    initial: _State = _State()
    waypoints: list[_Waypoint] = []

    @property
    def start(self) -> _Position:
        if self.initial.position:
            return self.initial.position
        if not self.waypoints:
            raise ValueError("has no position. Give initial.position or waypoints")
        return self.waypoints[0].position

    def legs(self, plane: LocalPlane) -> list[tuple[Point, float]]:
        """A leg belongs to the waypoint that ends it, and keeps the speed before it unless it has its own."""
        legs = []
        sog = self.initial.sog
        previous = plane.point(self.start.lat, self.start.lon)
        for index, waypoint in enumerate(self.waypoints):
            sog = _first(waypoint.sog, sog)
            end = plane.point(waypoint.position.lat, waypoint.position.lon)
            if math.dist(previous, end) <= SAME_POINT_M:
                continue
            if sog is None:
                raise ValueError(f"has no speed. Give waypoints[{index}].leg.sog or initial.sog")
            legs.append((end, sog * KNOT_MPS))
            previous = end
        return legs


class _Environment(_Part):
    current_speed: Annotated[Speed, Field(le=100)] = 0.0  # m/s, unlike the ships' speeds
    current_direction: Course | None = None  # towards


class _Situation(_Part):
    older_names = {"targetship": "targetShips"}
    own_ship: _Ship
    target_ships: list[_Ship] = Field([], max_length=MAX_SHIPS)
    environment: _Environment = _Environment()


def read_dnv(path: Path, name: str, options: ScenarioOptions) -> tuple[Scenario, LocalPlane]:
    content = read_json(path, MAX_MIB)
    with naming(path):
        _refuse_other_kinds(content)
        situation = _Situation.model_validate(content)
        with naming("ownShip"):
            start = situation.own_ship.start
            plane = LocalPlane(start.lat, start.lon)
            own, route = _own_ship(situation.own_ship, plane)
        ships = []
        for index, target in enumerate(situation.target_ships):
            with naming(f"targetShips[{index}]"):
                ships.append(_target(target, index + 1, plane))
        current = _current(situation.environment)
        return Scenario(name=name, own=own, route=route, ships=ships, current_mps=current, **options.overrides), plane


def _refuse_other_kinds(content: Any) -> None:
    keys = set(content) if isinstance(content, dict) else set()
    if "encounters" in keys and not keys & {"targetShips", "target_ships", "target_ship"}:
        raise ValueError(
            "this is an input of DNV's generator, with encounters but no ships. Run trafficgen on it first"
        )
    if keys & {"features", "geometry", "coordinates"}:
        raise ValueError("GeoJSON holds no ships. Pass it with --shore, beside a scenario")
    if {"summary", "episodes"} <= keys:
        raise ValueError("this holds an evaluation's results, and no scenario. Keep results in another folder")


def _own_ship(ship: _Ship, plane: LocalPlane) -> tuple[OwnShip, list[Point]]:
    legs = ship.legs(plane)
    if not legs:
        raise ValueError("has no goal. Give waypoints that lead away from its start")
    first_end, speed_mps = legs[0]
    heading_deg = _first(ship.initial.heading, ship.initial.cog)
    if heading_deg is None:
        heading_deg = course_between((0, 0), first_end)
    own = OwnShip(north_m=0, east_m=0, heading_deg=heading_deg, speed_mps=speed_mps, length_m=ship.static.length_m)
    return own, [end for end, _ in legs]


def _target(ship: _Ship, number: int, plane: LocalPlane) -> Ship:
    start = plane.point(ship.start.lat, ship.start.lon)
    if legs := ship.legs(plane):
        fixes = route_fixes(start, legs, ship.static.init_delay)
    else:
        sog = _first(ship.initial.sog, *(waypoint.sog for waypoint in ship.waypoints))
        course_deg = _first(ship.initial.cog, ship.initial.heading)
        if sog is None or (sog > 0 and course_deg is None):
            raise ValueError("has no motion. Give a second waypoint, or initial.sog and initial.cog")
        course_deg = plane.course(ship.start.lat, ship.start.lon, course_deg or 0.0)
        fixes = steady_fixes(start, course_deg, sog * KNOT_MPS, ship.static.init_delay)
    return Ship(name=ship.static.name or f"target {number}", length_m=ship.static.length_m, fixes=fixes)


def _current(environment: _Environment) -> Point:
    if environment.current_speed and environment.current_direction is None:
        raise ValueError("environment: currentSpeed needs a currentDirection")
    return along(environment.current_direction or 0.0, environment.current_speed)


def _first(*values: float | None) -> float | None:
    return next((value for value in values if value is not None), None)
