"""Turns a ship's plan into timed fixes."""

import math
from collections.abc import Iterable

from marine_agents.scenarios.model import Fix
from marine_agents.scenarios.units import Point, along

# A steady ship needs only two fixes, since it goes on past the last.
STEADY_LEG_S = 600.0
# Points closer than this are one point, written twice.
SAME_POINT_M = 0.01


def steady_fixes(start: Point, course_deg: float, speed_mps: float, start_s: float = 0.0) -> list[Fix]:
    return [(start_s, *start), (start_s + STEADY_LEG_S, *along(course_deg, speed_mps * STEADY_LEG_S, start))]


def route_fixes(start: Point, legs: Iterable[tuple[Point, float]], start_s: float = 0.0) -> list[Fix]:
    """Each leg is its end and its speed. A ship stays where it is once a leg has no speed."""
    fixes = [(start_s, *start)]
    for end, speed_mps in legs:
        time_s, north, east = fixes[-1]
        if speed_mps == 0:
            return [*fixes, (time_s + STEADY_LEG_S, north, east)]
        if (length_m := math.dist((north, east), end)) > SAME_POINT_M:
            fixes.append((time_s + length_m / speed_mps, *end))
    if len(fixes) < 2:
        raise ValueError("the route never leaves the start. Give a waypoint elsewhere, or a course")
    return fixes
