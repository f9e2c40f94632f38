"""Scores true tracks. The Sim's judge gives the yes-or-no clauses, and the graded scores are added here."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from marine_agents.evaluation import rule_scores as rules
from marine_agents.evaluation.results import Encounter, Episode, Floats, Layout, Outcome
from marine_agents.sim.colregs import JudgedEncounter, judge

CUT_SHORT = "cut_short"

_STAND_ON_TYPES = ("CR-SO", "OT-SO")
_ANGLE_TOLERANCE_DEG = 0.01


def score_tracks(
    name: str,
    time_s: Floats,
    ships: Floats,
    layout: Layout,
    outcome: Outcome | None = None,
    profile: int = 0,
    restricted_visibility: bool = False,
) -> Episode:
    """`ships` is [times, ships, 4]: north_m, east_m, heading_deg, speed_mps. Ship 0 is own ship, always present."""
    safe_m = layout.safe_distance_m
    judged = judge(time_s, ships, safe_m, layout.reefs, layout.shore, profile, restricted_visibility)
    positions = ships[..., 0] + 1j * ships[..., 1]
    offsets = positions[:, 1:] - positions[:, :1]
    tracks = _Tracks(time_s, np.unwrap(ships[:, 0, 2], period=360), offsets / safe_m)
    # Out of sight of one another, no ship stands on.
    giving_way = [each for each in judged if restricted_visibility or each.type not in _STAND_ON_TYPES]
    encounters = [_scored(each, tracks, safe_m, giving_way, restricted_visibility) for each in judged]
    # A log tells no outcome, but one that stops inside the safe distance was no success.
    failed = outcome != "arrived" if outcome else bool((np.abs(offsets[-1]) < safe_m).any())
    return Episode(
        name=name,
        layout=layout,
        time_s=time_s,
        ships=ships,
        encounters=tuple(map(_cut_short, encounters) if failed else encounters),
        outcome=outcome,
        min_distance_m=_least_range(offsets),
        distance_sailed_m=float(np.abs(np.diff(positions[:, 0])).sum()),
    )


@dataclass(frozen=True)
class _Tracks:
    time_s: Floats
    course_deg: Floats  # own ship's, unwrapped
    offsets: NDArray[np.complex128]  # [times, targets]: north + i east, in safe distances


@dataclass(frozen=True)
class _Approach:
    """The samples of one encounter, from its entry to its closest approach."""

    time_s: Floats
    turn_deg: Floats  # from the course at entry
    range: Floats  # in safe distances
    to_port: Floats  # positive while the target is on the port side


def _approach(encounter: JudgedEncounter, tracks: _Tracks) -> _Approach:
    first = np.searchsorted(tracks.time_s, encounter.entry_s)
    # A closest approach at a sample may be put a rounding error before it.
    closest_s = encounter.closest_s + 1e-9 * (encounter.end_s - encounter.entry_s)
    span = slice(first, np.searchsorted(tracks.time_s, closest_s, side="right"))
    course_deg, offsets = tracks.course_deg[span], tracks.offsets[span, encounter.ship - 1]
    to_port = -(offsets * np.exp(-1j * np.radians(course_deg))).imag
    return _Approach(tracks.time_s[span], course_deg - course_deg[0], np.abs(offsets), to_port)


def _scored(
    encounter: JudgedEncounter, tracks: _Tracks, safe_m: float, giving_way: Sequence[JudgedEncounter], restricted: bool
) -> Encounter:
    approach = _approach(encounter, tracks)
    alpha_deg, beta_deg = encounter.alpha_deg, encounter.beta_deg
    safety = rules.safety_score(rules.range_score(encounter.closest_m / safe_m), rules.pose_score(alpha_deg, beta_deg))
    largest_turn_deg = float(approach.turn_deg[np.abs(approach.turn_deg).argmax()])
    acted = encounter.first_action_s is not None and encounter.first_action_s <= approach.time_s[-1]
    early = None
    if encounter in giving_way:
        action_range_m = encounter.first_action_range_m if acted else None
        delay = rules.delay_penalty(encounter.entry_range_m, action_range_m, encounter.closest_m)
        conduct = rules.GivingWay(delay, abs(largest_turn_deg), float(approach.turn_deg.max()))
        scores = rules.give_way_scores(encounter.type, conduct, safety, alpha_deg, beta_deg)
        scores = {8: scores[8]} if restricted else scores  # rules 13 to 17 bind only ships in sight of one another
        before_stage_3 = np.minimum.accumulate(approach.range) > rules.STAGE_3
        substantial = np.abs(approach.turn_deg) >= rules.SUBSTANTIAL_TURN_DEG - _ANGLE_TOLERANCE_DEG
        early = bool((before_stage_3 & substantial).any())
    else:
        scores = rules.stand_on_scores(_standing_on(encounter, approach, giving_way), safety)
    return Encounter(
        ship=encounter.ship,
        type=encounter.type,
        compliant=not encounter.failed,
        failed_clauses=encounter.failed,
        excused=bool(encounter.excused),
        open_at_end=encounter.open_at_end,
        entry_time_s=encounter.entry_s,
        entry_distance_m=encounter.entry_range_m,
        release_time_s=encounter.release_s,
        first_action_time_s=encounter.first_action_s if acted else None,
        end_time_s=encounter.end_s,
        closest_time_s=encounter.closest_s,
        closest_distance_m=encounter.closest_m,
        alpha_deg=alpha_deg,
        beta_deg=beta_deg,
        side="port" if beta_deg < 0 else "starboard",
        largest_turn_deg=largest_turn_deg,
        early_and_substantial=early,
        safety=safety,
        rule_scores=scores,
    )


def _cut_short(encounter: Encounter) -> Encounter:
    """A voyage that fails earns nothing for the ships that it never came to pass."""
    still_closing = math.isclose(encounter.closest_time_s, encounter.end_time_s, rel_tol=1e-12)
    if not (encounter.open_at_end and still_closing) or "safe_distance" in encounter.failed_clauses:
        return encounter
    return replace(encounter, compliant=False, failed_clauses=(*encounter.failed_clauses, CUT_SHORT), rule_scores={})


def _standing_on(
    encounter: JudgedEncounter, approach: _Approach, giving_way: Sequence[JudgedEncounter]
) -> rules.StandingOn:
    """A step counts in the stage, and with the target on the side, at which it began."""
    steps_deg, began_s = np.diff(approach.turn_deg), approach.time_s[:-1]
    for other in giving_way:
        steps_deg[(began_s >= other.entry_s) & (began_s < other.closest_s)] = 0
    nearest = np.minimum.accumulate(approach.range)[:-1]

    def largest_turn_deg(outer: float, inner: float) -> float:
        if "hold_course" in encounter.excused:
            return 0.0
        return float(np.abs(np.cumsum(steps_deg[(nearest <= outer) & (nearest > inner)])).max(initial=0))

    port_turn_deg = -float(np.cumsum(steps_deg)[approach.to_port[:-1] > 0].min(initial=0))
    return rules.StandingOn(
        largest_turn_deg(rules.STAGE_2, rules.STAGE_3), largest_turn_deg(rules.STAGE_3, rules.STAGE_4), port_turn_deg
    )


def _least_range(offsets: NDArray[np.complex128]) -> float | None:
    """Along each step and not only at its ends, with every ship running straight between two samples."""
    moves = np.diff(offsets, axis=0)
    squared = np.maximum(moves.real**2 + moves.imag**2, np.finfo(np.float64).tiny)
    fractions = np.clip(-(offsets[:-1] * moves.conj()).real, 0, squared) / squared
    ranges = np.abs(np.concatenate([offsets, offsets[:-1] + fractions * moves]))
    least = float(np.fmin.reduce(ranges, axis=None, initial=math.inf))
    return least if least < math.inf else None
