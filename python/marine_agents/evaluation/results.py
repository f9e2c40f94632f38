"""What a surface evaluation finds. Positions are metres north and east; headings run clockwise from north."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Frames = NDArray[np.uint8]
Outcome = Literal["arrived", "collided", "grounded", "left_area", "timed_out"]

ENCOUNTER_TYPES = ("HO", "CR-GW", "CR-SO", "OT-GW", "OT-SO")
RULES = (8, 13, 14, 15, 16, 17)


@dataclass(frozen=True)
class Layout:
    """What stands still in an episode. A log has the safe distance and the ships' names alone."""

    safe_distance_m: float
    ship_names: tuple[str, ...]  # ship 0 is own ship
    ship_lengths_m: Floats | None = None  # [ships]
    route: Floats = field(default_factory=lambda: np.empty((0, 2)))  # north, east; from the start to the goal
    reefs: Floats = field(default_factory=lambda: np.empty((0, 3)))  # north, east, radius
    shore: Floats = field(default_factory=lambda: np.empty((0, 4)))  # edges: north, east, north, east


@dataclass(frozen=True)
class Encounter:
    """One meeting of own ship with one target, judged on true tracks."""

    ship: int
    type: str  # one of ENCOUNTER_TYPES
    compliant: bool
    failed_clauses: tuple[str, ...]  # named in docs/colregs.md; empty when compliant
    excused: bool  # a turn owed to a third ship or to land stood in for a clause
    open_at_end: bool  # the episode ended before the ships were past and clear
    entry_time_s: float
    entry_distance_m: float
    release_time_s: float | None  # when a stand-on ship became free to act
    first_action_time_s: float | None
    end_time_s: float
    closest_time_s: float
    closest_distance_m: float
    alpha_deg: float  # our bearing from the target's bow, at the closest approach
    beta_deg: float  # the target's bearing from our bow, at the closest approach
    side: Literal["port", "starboard"]  # where the target lay at the closest approach
    largest_turn_deg: float  # from the course at entry, before the closest approach; starboard is positive
    early_and_substantial: bool | None  # rule 8; None for a stand-on ship
    safety: float
    rule_scores: Mapping[int, float]  # 0 to 1, for those of RULES that bind own ship here

    @property
    def failed_clause(self) -> str | None:
        return ", ".join(self.failed_clauses) or None


@dataclass(frozen=True, eq=False)
class Episode:
    """One voyage. What a log cannot tell (outcome, path ratio, rudder, shield) is None there."""

    name: str
    layout: Layout
    time_s: Floats  # [times]
    ships: Floats  # [times, ships, 4]: north_m, east_m, heading_deg, speed_mps; NaN where a ship is absent
    encounters: tuple[Encounter, ...]
    min_distance_m: float | None  # to any other ship, between centres; None when there was none
    distance_sailed_m: float
    seed: int | None = None
    vessel: str | None = None
    outcome: Outcome | None = None
    path_ratio: float | None = None  # (distance sailed + distance left to the goal) / route length
    rudder_use: float | None = None  # mean size of the rudder angle, as a share of its limit
    ordered_course_deg: Floats | None = None  # [times]
    shield_acted: NDArray[np.bool_] | None = None  # [decisions]: it changed the pilot's order; None without a shield
    shield_masked: NDArray[np.bool_] | None = None  # [decisions]: it forbade at least one order
    # Runs the episode again and returns what the UAV drew, as [times, height, width, 3]. None for a log.
    chart_frames: Callable[[], Frames] | None = None

    @property
    def duration_s(self) -> float:
        return float(self.time_s[-1] - self.time_s[0])

    @property
    def hit_something(self) -> bool:
        return self.outcome in ("collided", "grounded")

    @property
    def kept_distance(self) -> bool:
        return self.min_distance_m is None or self.min_distance_m >= self.layout.safe_distance_m

    @property
    def badness(self) -> tuple[bool, bool, int, float]:
        """Sorts episodes by a hit, another failure to arrive, the breaches of the rules, then the closest pass."""
        return (
            self.hit_something,
            self.outcome not in ("arrived", None),
            sum(not encounter.compliant for encounter in self.encounters),
            -np.inf if self.min_distance_m is None else -self.min_distance_m / self.layout.safe_distance_m,
        )
