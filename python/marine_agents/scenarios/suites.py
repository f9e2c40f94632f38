"""The published suites. In each case every ship is bound for the origin, and all would reach it together."""

from collections.abc import Callable, Sequence

from marine_agents.scenarios.model import OwnShip, Scenario, Ship
from marine_agents.scenarios.routes import steady_fixes
from marine_agents.scenarios.units import KNOT_MPS, NAUTICAL_MILE_M, along

SAFE_DISTANCE_M = 0.5 * NAUTICAL_MILE_M
LENGTH_M = 100.0

# Sawada, Sato and Majima 2021, Table 4, after Imazu 1987: the targets' courses in each case.
_IMAZU_COURSES_DEG = (
    (180,), (270,), (0,), (45,),
    (180, 270), (350, 315), (0, 315), (180, 270), (330, 270), (270, 15), (90, 330), (315, 350),
    (180, 10, 45), (350, 315, 270), (0, 315, 270), (45, 90, 270), (0, 10, 315), (225, 345, 330),
    (15, 345, 225), (0, 345, 270), (345, 15, 270), (0, 315, 270),
)  # fmt: skip
_IMAZU_SLOW_FIRST_TARGET = {3, 7, 15, 16, 17, 20, 22}
_IMAZU_SPEED_KN = 12.0
_IMAZU_SLOW_SPEED_KN = 8.4
_IMAZU_MEETING_S = 1800.0

# Waltz and Okhrin 2023 (arXiv:2211.01004).
_CLOCK_CASES = 24
_CLOCK_SPEED_KN = 14.42
_CLOCK_MEETING_S = 1500.0


def imazu() -> list[Scenario]:
    scenarios = []
    for case, courses in enumerate(_IMAZU_COURSES_DEG, 1):
        first_kn = _IMAZU_SLOW_SPEED_KN if case in _IMAZU_SLOW_FIRST_TARGET else _IMAZU_SPEED_KN
        targets = [(courses[0], first_kn), *((course, _IMAZU_SPEED_KN) for course in courses[1:])]
        scenarios.append(_meeting(f"imazu-{case:02}", _IMAZU_SPEED_KN, _IMAZU_MEETING_S, targets))
    return scenarios


def around_the_clock() -> list[Scenario]:
    step_deg = 360 / (_CLOCK_CASES + 1)
    return [
        _meeting(f"around-the-clock-{case:02}", _CLOCK_SPEED_KN, _CLOCK_MEETING_S, [(case * step_deg, _CLOCK_SPEED_KN)])
        for case in range(1, _CLOCK_CASES + 1)
    ]


def _meeting(name: str, speed_kn: float, meeting_s: float, targets: Sequence[tuple[float, float]]) -> Scenario:
    ships = []
    for number, (course_deg, target_kn) in enumerate(targets, 1):
        start = along(course_deg, -target_kn * KNOT_MPS * meeting_s)
        fixes = steady_fixes(start, course_deg, target_kn * KNOT_MPS)
        ships.append(Ship(name=f"target {number}", length_m=LENGTH_M, fixes=fixes))
    run_m = speed_kn * KNOT_MPS * meeting_s
    own = OwnShip(north_m=-run_m, east_m=0, heading_deg=0, speed_mps=speed_kn * KNOT_MPS, length_m=LENGTH_M)
    return Scenario(name=name, safe_distance_m=SAFE_DISTANCE_M, own=own, route=[(run_m, 0)], ships=ships)


PUBLISHED: dict[str, Callable[[], list[Scenario]]] = {"imazu": imazu, "around-the-clock": around_the_clock}
