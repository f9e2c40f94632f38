"""Nautical units, and courses as vectors."""

import math

NAUTICAL_MILE_M = 1852.0
KNOT_MPS = NAUTICAL_MILE_M / 3600

Point = tuple[float, float]  # north, east


def along(course_deg: float, length: float, start: Point = (0.0, 0.0)) -> Point:
    course = math.radians(course_deg)
    return start[0] + length * math.cos(course), start[1] + length * math.sin(course)


def course_between(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])) % 360
