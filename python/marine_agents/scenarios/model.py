"""The one scenario format. Positions are metres north and east of any origin."""

import math
import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from marine_agents.scenarios.units import Point
from marine_agents.scenarios.validation import Length, naming
from marine_agents.sim.surface import CELLS_PER_SAFE_DISTANCE

HEADER = "marine-scenario"
VERSION = 1

DEFAULT_SAFE_DISTANCE_M = 500.0
DEFAULT_LENGTH_M = 50.0
SAFE_DISTANCE_RANGE_M = (0.1, 100_000.0)
SURROUNDINGS_SAFE_DISTANCES = 50
MAX_WAYPOINTS = 1_000
MAX_ROUTE_CELLS = 20_000
MAX_SHIPS = 1_000
MAX_FIXES = 1_000_000
MAX_OBSTACLES = 200_000
MAX_CURRENT_SHARE = 0.9

Vessel = Literal["imazu", "otter", "viknes"]

Fix = tuple[float, float, float]  # time_s, north_m, east_m

_DECIMALS = 9  # enough to change no episode, and few enough to hide the dust of trigonometry

_Metres = Annotated[float, Field(ge=-1e8, le=1e8)]
_Position = tuple[_Metres, _Metres]
_Drift = Annotated[float, Field(ge=-100, le=100)]
_Name = Annotated[str, AfterValidator(lambda name: one_line(name) or "unnamed")]


def one_line(text: str) -> str:
    """A name that cannot start a new record, nor send codes to a terminal."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff]+", " ", text).strip()


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class OwnShip(_Record):
    north_m: _Metres
    east_m: _Metres
    heading_deg: float = Field(ge=-720, le=720)
    speed_mps: float = Field(ge=0.05, le=100)
    length_m: Length = DEFAULT_LENGTH_M


class Ship(_Record):
    """Absent before its first fix. After the last it leaves, or goes on at its last velocity."""

    name: _Name
    length_m: Length = DEFAULT_LENGTH_M
    leaves: bool = False
    fixes: list[tuple[Annotated[float, Field(ge=-1e9, le=1e9)], _Metres, _Metres]] = Field(min_length=2)

    @model_validator(mode="after")
    def _times_rise(self) -> "Ship":
        for earlier, later in pairwise(self.fixes):
            if later[0] <= earlier[0] + 1e-6:
                raise ValueError(f"the times of fixes must rise, but {later[0]:g} s follows {earlier[0]:g} s")
        return self


class Scenario(_Record):
    name: _Name
    safe_distance_m: float = Field(DEFAULT_SAFE_DISTANCE_M, ge=SAFE_DISTANCE_RANGE_M[0], le=SAFE_DISTANCE_RANGE_M[1])
    vessel: Vessel = "imazu"
    own: OwnShip
    route: list[_Position] = Field(min_length=1, max_length=MAX_WAYPOINTS)  # after the start; the last is the goal
    current_mps: tuple[_Drift, _Drift] = (0.0, 0.0)
    ships: list[Ship] = Field([], max_length=MAX_SHIPS)
    reefs: list[tuple[_Metres, _Metres, Annotated[_Metres, Field(ge=1e-6)]]] = []  # north_m, east_m, radius_m
    shore: list[Annotated[list[_Position], Field(min_length=3)]] = []  # closed rings, with land inside

    @property
    def start(self) -> Point:
        return self.own.north_m, self.own.east_m

    @property
    def route_length_m(self) -> float:
        return sum(math.dist(*leg) for leg in pairwise([self.start, *self.route]))

    @property
    def surroundings_m(self) -> float:
        """How far from the route a reader keeps traffic and land: farther than a pilot can stray and then see."""
        return SURROUNDINGS_SAFE_DISTANCES * self.safe_distance_m

    def changed(self, **fields: Any) -> "Scenario":
        """A copy with other values, checked again."""
        return Scenario(**{**dict(self), **fields})

    @model_validator(mode="after")
    def _within_limits(self) -> "Scenario":
        if sum(len(ship.fixes) for ship in self.ships) > MAX_FIXES:
            raise ValueError(f"ships: past the limit of {MAX_FIXES:,} fixes")
        if len(self.reefs) + sum(map(len, self.shore)) > MAX_OBSTACLES:
            raise ValueError(f"past the limit of {MAX_OBSTACLES:,} reefs and shore edges")
        if math.hypot(*self.current_mps) > MAX_CURRENT_SHARE * self.own.speed_mps:
            raise ValueError(f"current: own ship cannot hold a course in over {MAX_CURRENT_SHARE} of its own speed")
        longest_m = MAX_ROUTE_CELLS * self.safe_distance_m / CELLS_PER_SAFE_DISTANCE
        if not 0 < self.route_length_m <= longest_m:
            raise ValueError(
                f"route: it is {self.route_length_m:,.0f} m long. It must lead away from the start, and with a safe "
                f"distance of {self.safe_distance_m:g} m be at most {longest_m:,.0f} m"
            )
        return self

    @model_validator(mode="after")
    def _afloat(self) -> "Scenario":
        for place, point in (("own: the start", self.start), ("route: the goal", self.route[-1])):
            for index, (north, east, radius) in enumerate(self.reefs):
                if math.dist(point, (north, east)) <= radius:
                    raise ValueError(f"{place} lies inside reefs[{index}]. Move one of them")
            if any(_encloses(ring, point) for ring in self.shore):
                raise ValueError(f"{place} lies on land, inside a polygon of the shore. Move it into open water")
        return self

    def to_text(self) -> str:
        own = self.own
        lines = [
            f"{HEADER} {VERSION}",
            f"name {self.name}",
            _line("safe_distance", [self.safe_distance_m]),
            f"vessel {self.vessel}",
            _line("own", [own.north_m, own.east_m, own.heading_deg, own.speed_mps, own.length_m]),
            *(_line("waypoint", point) for point in self.route),
        ]
        if any(self.current_mps):
            lines.append(_line("current", self.current_mps))
        for ship in self.ships:
            lines.append(f"{_line('ship', [ship.length_m])} {'leaves' if ship.leaves else 'continues'} {ship.name}")
            lines.extend(_line("fix", fix) for fix in ship.fixes)
        lines.extend(_line("reef", reef) for reef in self.reefs)
        lines.extend(_line("shore", (value for point in ring for value in point)) for ring in self.shore)
        return "\n".join(lines) + "\n"

    @classmethod
    def from_text(cls, text: str, source: object = "scenario") -> "Scenario":
        """`source` names the text in messages."""
        numbered = enumerate(map(str.split, text.splitlines()), 1)
        lines = ((number, words) for number, words in numbered if words and not words[0].startswith("#"))
        fields: dict[str, Any] = {"route": [], "ships": [], "reefs": [], "shore": []}
        with naming(source):
            _check_header(next(lines, (0, []))[1])
            for number, (record, *words) in lines:
                try:
                    _add_record(fields, record.lower(), words)
                except ValueError as error:
                    raise ValueError(f"line {number}: {record[:40]}: {error}") from None
            return cls(**{"name": "", **fields})


def _encloses(ring: list[Point], point: Point) -> bool:
    north, east = point
    crossings = sum(
        (north_a > north) != (north_b > north)
        and east < east_a + (north - north_a) / (north_b - north_a) * (east_b - east_a)
        for (north_a, east_a), (north_b, east_b) in pairwise([*ring, ring[0]])
    )
    return crossings % 2 == 1


def _line(record: str, numbers: Iterable[float]) -> str:
    return " ".join([record, *(repr(round(number, _DECIMALS) + 0.0).removesuffix(".0") for number in numbers)])


def _check_header(words: list[str]) -> None:
    if len(words) != 2 or words[0].lower() != HEADER:
        raise ValueError(f"the first line must be '{HEADER} {VERSION}'")
    if words[1] != str(VERSION):
        raise ValueError(f"format version {words[1][:20]} is not version {VERSION}. Update marine-agents")


def _add_record(fields: dict[str, Any], record: str, words: list[str]) -> None:
    def numbers(count: int) -> tuple[float, ...]:
        if len(words) != count:
            raise ValueError(f"needs {count} numbers, and has {len(words)}")
        return tuple(map(float, words))

    def once(field: str, value: Any) -> None:
        if field in fields:
            raise ValueError("stands twice. Keep one")
        fields[field] = value

    match record:
        case "fix" if fields["ships"]:
            fields["ships"][-1]["fixes"].append(numbers(3))
        case "fix":
            raise ValueError("needs a ship above it")
        case "name":
            once(record, " ".join(words))
        case "vessel":
            once(record, " ".join(words).lower())
        case "safe_distance":
            once("safe_distance_m", numbers(1)[0])
        case "own":
            once("own", dict(zip(OwnShip.model_fields, numbers(5), strict=True)))
        case "current":
            once("current_mps", numbers(2))
        case "waypoint":
            fields["route"].append(numbers(2))
        case "reef":
            fields["reefs"].append(numbers(3))
        case "shore":
            values = numbers(len(words) + len(words) % 2)
            fields["shore"].append(list(zip(values[::2], values[1::2], strict=True)))
        case "ship" if (fate := "".join(words[1:2]).lower()) in ("continues", "leaves"):
            name = " ".join(words[2:])
            fields["ships"].append({"length_m": words[0], "leaves": fate == "leaves", "name": name, "fixes": []})
        case "ship":
            raise ValueError("needs a length, then 'continues' or 'leaves', then a name")
        case _:
            raise ValueError("not a record of this format")
