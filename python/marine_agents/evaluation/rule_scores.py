"""Graded scores for rules 8 and 13 to 17, after Woerner et al. 2019 and Hagen et al. 2023.

Angles are in degrees. Distances are in safe distances, so that a score does not depend on scale.
"""

import math
from dataclasses import dataclass

import numpy as np

_PUBLISHED_SAFE_DISTANCE_M = 190.0
STAGE_2, STAGE_3, STAGE_4 = (range_m / _PUBLISHED_SAFE_DISTANCE_M for range_m in (2500.0, 1100.0, 200.0))
_RANGE_KNOTS = np.array([30.0, 50.0, 100.0, 190.0]) / _PUBLISHED_SAFE_DISTANCE_M
_RANGE_SCORES = np.array([0.0, 0.5, 0.8, 1.0])

_DETECTABLE_TURN_DEG = 2.0
_LEAST_STARBOARD_TURN_DEG = 10.0
SUBSTANTIAL_TURN_DEG = 30.0


@dataclass(frozen=True)
class GivingWay:
    """What a ship that must keep clear did between entry and the closest approach."""

    delay: float  # Pd
    largest_turn_deg: float  # to either side
    starboard_turn_deg: float


@dataclass(frozen=True)
class StandingOn:
    """The largest turns of a stand-on ship, less those that it owed to others."""

    stage_2_turn_deg: float
    stage_3_turn_deg: float
    port_turn_deg: float  # for a ship on the port side


def range_score(closest: float) -> float:
    return float(np.interp(closest, _RANGE_KNOTS, _RANGE_SCORES))


def pose_score(alpha_deg: float, beta_deg: float) -> float:
    """1 unless either ship has the other forward of her beam at the closest approach."""
    alpha, beta = (1 - math.cos(math.radians(angle)) if abs(angle) < 90 else 1.0 for angle in (alpha_deg, beta_deg))
    return 0.25 * alpha + 0.75 * beta


def safety_score(range_part: float, pose_part: float) -> float:
    return range_part + (1 - range_part) * pose_part if range_part > 0 else 0.0


def delay_penalty(entry_range: float, action_range: float | None, closest: float) -> float:
    """The share of the approach that went by before the first manoeuvre."""
    if action_range is None or entry_range <= closest:
        return 1.0
    return _clipped((entry_range - action_range) / (entry_range - closest))


def give_way_scores(
    kind: str, conduct: GivingWay, safety: float, alpha_deg: float, beta_deg: float
) -> dict[int, float]:
    rule_8 = (1 - conduct.delay) * _progress(conduct.largest_turn_deg, _DETECTABLE_TURN_DEG) ** 2
    if kind == "HO":
        no_starboard_turn = 1 - _progress(conduct.starboard_turn_deg, _LEAST_STARBOARD_TURN_DEG) ** 2
        port_to_port = math.prod(((math.sin(math.radians(angle)) - 1) / 2) ** 2 for angle in (alpha_deg, beta_deg))
        return {8: rule_8, 14: _clipped((1 - 0.4 * no_starboard_turn - 0.6 * (1 - port_to_port)) * rule_8)}
    rule_16 = safety * rule_8
    if kind == "OT-GW":
        return {8: rule_8, 13: _clipped(rule_16 - 0.3 * (abs(alpha_deg) < 45)), 16: rule_16}
    return {8: rule_8, 15: _clipped(rule_16 - 0.5 * (-25 < alpha_deg < 165)), 16: rule_16}


def stand_on_scores(conduct: StandingOn, safety: float) -> dict[int, float]:
    turns_deg = (conduct.stage_2_turn_deg, conduct.stage_3_turn_deg, conduct.port_turn_deg)
    return {17: safety * math.prod(1 - 0.5 * _progress(turn, _DETECTABLE_TURN_DEG) for turn in turns_deg)}


def _progress(turn_deg: float, from_deg: float) -> float:
    """0 for a turn up to `from_deg`, rising linearly to 1 for a substantial one."""
    return _clipped((turn_deg - from_deg) / (SUBSTANTIAL_TURN_DEG - from_deg))


def _clipped(score: float) -> float:
    return min(1.0, max(0.0, score))
