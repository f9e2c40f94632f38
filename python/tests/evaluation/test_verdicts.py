import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation_helpers import SAFE_M, TIME_S, meeting, scored, track

# The type, own ship's turns by time, and the one clause that they break.
CONDUCT = [
    ("HO", {50: 30, 400: 0}, None),
    ("HO", {50: 30, 150: 0}, "safe_distance"),
    ("HO", {20: -10, 40: 30, 450: 0}, "first_turn"),
    ("HO", {20: 10, 40: -30, 450: 0}, "passing_side"),
    ("CR-GW", {50: 45, 500: 0}, None),
    ("CR-GW", {50: -45}, "crossed_ahead"),
    ("CR-GW", {50: 45, 100: 0}, "safe_distance"),
    ("OT-GW", {50: 30, 350: 0}, None),
    ("OT-GW", {50: -30, 350: 0}, None),
    ("OT-GW", {50: 30, 100: 0}, "safe_distance"),
    ("CR-SO", {450: 60}, None),
    ("CR-SO", {100: 9, 120: 0, 450: 60}, None),
    ("CR-SO", {100: 11, 120: 0, 450: 60}, "hold_course"),
    ("CR-SO", {450: -9, 470: 60}, None),
    ("CR-SO", {450: -11, 470: 60}, "port_turn"),
    ("CR-SO", {450: 10, 470: 0}, "safe_distance"),
    ("OT-SO", {350: -40}, None),
    ("OT-SO", {50: 40}, "hold_course"),
]


@pytest.mark.parametrize(("kind", "turns", "clause"), CONDUCT)
def test_a_constructed_track_fails_one_clause_alone(kind, turns, clause):
    (encounter,) = scored(meeting(turns, kind)).encounters
    assert (encounter.type, encounter.failed_clause, encounter.compliant) == (kind, clause, clause is None)
    assert not encounter.excused


@given(
    st.sampled_from(CONDUCT),
    st.floats(0, 360),
    st.complex_numbers(max_magnitude=1e6),
    st.floats(0.01, 100),
    st.floats(0.01, 100),
)
def test_verdicts_and_scores_survive_rotation_translation_and_scaling(conduct, angle_deg, shift, scale, slowing):
    ships = meeting(conduct[1], conduct[0])
    positions = (ships[..., 0] + 1j * ships[..., 1]) * np.exp(1j * np.radians(angle_deg)) * scale + shift
    moved = np.stack(
        [positions.real, positions.imag, (ships[..., 2] + angle_deg) % 360, ships[..., 3] * scale / slowing], axis=-1
    )
    (before,) = scored(ships).encounters
    (after,) = scored(moved, TIME_S * slowing + 1000, SAFE_M * scale).encounters
    for name in ("type", "failed_clauses", "excused", "side", "early_and_substantial"):
        assert getattr(after, name) == getattr(before, name)
    assert after.rule_scores == pytest.approx(before.rule_scores, abs=1e-5)
    assert after.closest_distance_m == pytest.approx(before.closest_distance_m * scale)


def test_every_closing_geometry_with_risk_gets_a_type_that_fits_the_other_ships():
    fitting = {("HO", "HO"), ("CR-GW", "CR-SO"), ("CR-SO", "CR-GW"), ("OT-GW", "OT-SO"), ("OT-SO", "OT-GW")}
    rng, found = np.random.default_rng(0), set()
    for _ in range(1000):
        course_deg, speed_mps = rng.uniform(0, 360), rng.uniform(0.5, 15)
        relative = speed_mps * np.exp(1j * np.radians(course_deg)) - 5
        start = relative / abs(relative) * complex(-rng.uniform(100, 6000), rng.uniform(-0.99, 0.99) * SAFE_M)
        ships = np.array([[[0, 0, 0, 5], [start.real, start.imag, course_deg, speed_mps]]])
        (ours,), (theirs,) = (scored(view, TIME_S[:1]).encounters for view in (ships, ships[:, ::-1]))
        found.add((ours.type, theirs.type))
    assert found == fitting


def test_an_encounter_reports_its_times_and_closest_approach():
    episode = scored(meeting({50: 30, 400: 0}, "HO"))
    (encounter,) = episode.encounters
    assert (encounter.entry_time_s, encounter.first_action_time_s, encounter.release_time_s) == (0, 50, None)
    assert encounter.closest_distance_m == episode.min_distance_m == pytest.approx(350 * 5 * 0.5)
    assert encounter.closest_time_s == pytest.approx((8000 + 350 * 5 * (1 - np.cos(np.pi / 6))) / 10)
    assert (encounter.side, encounter.beta_deg, encounter.largest_turn_deg) == ("port", pytest.approx(-90), 30)


def test_a_stand_on_ship_is_released_by_time_or_by_range():
    # 360 s at 10 knots is 370.4 s at 5 m/s; the overtaking ship closes from 3,000 m to 2,000 m at 3 m/s.
    assert scored(meeting({450: 60}, "CR-SO")).encounters[0].release_time_s == 430
    assert scored(meeting({350: 40}, "OT-SO")).encounters[0].release_time_s == 340


def test_a_head_on_ship_that_leaves_all_to_the_other_fails():
    ships = np.stack([track(0, 0, 5, {0: 0}), track(8000, 0, 5, {0: 180, 50: 210, 400: 180})], axis=1)
    assert scored(ships).encounters[0].failed_clauses == ("first_turn",)


def test_a_turn_owed_to_a_third_ship_or_a_reef_is_excused_and_costs_no_score():
    with_ship = scored(meeting({50: 60}, "CR-SO", "CR-GW")).encounters[0]
    with_reef = scored(meeting({50: 60}, "CR-SO"), reefs=np.array([[2000.0, 0, 100]])).encounters[0]
    for encounter in (with_ship, with_reef):
        assert (encounter.compliant, encounter.excused, encounter.rule_scores) == (True, True, {17: 1})
    alone = scored(meeting({50: 60}, "CR-SO")).encounters[0]
    assert (alone.failed_clause, alone.rule_scores) == ("hold_course", {17: 0.5})


def test_a_ship_already_passed_is_no_excuse():
    early = track(1200, 0, 5, {0: 180, 10: 270})
    ships = np.concatenate([meeting({300: 60}, "CR-SO"), early[:, None]], axis=1)
    assert scored(ships).encounters[0].failed_clauses == ("hold_course",)


@pytest.mark.parametrize(
    ("turns", "expected"), [({50: 30, 400: 0}, True), ({50: 29, 400: 0}, False), ({540: 60, 750: 0}, False)]
)
def test_early_and_substantial_needs_30_degrees_before_stage_3(turns, expected):
    (encounter,) = scored(meeting(turns, "HO")).encounters
    assert encounter.compliant
    assert encounter.early_and_substantial is expected


def test_an_unfinished_encounter_is_flagged_on_arrival_and_fails_a_failed_voyage():
    ships = meeting({}, "CR-GW")[:30]
    (arrived,), (grounded,) = (scored(ships, TIME_S[:30], outcome=end).encounters for end in ("arrived", "grounded"))
    assert (arrived.open_at_end, arrived.compliant) == (True, True)
    assert (grounded.compliant, grounded.failed_clauses, grounded.rule_scores) == (False, ("cut_short",), {})


def test_the_least_distance_is_found_between_samples_and_ignores_absent_ships():
    ships = meeting({}, "CR-GW", "HO")[::7]
    ships[:, 2] = np.nan
    assert scored(ships, TIME_S[::7]).min_distance_m == pytest.approx(0, abs=1e-6)
    assert scored(ships[:, [0, 2]], TIME_S[::7]).min_distance_m is None
    assert scored(ships[:, :1], TIME_S[::7]).min_distance_m is None


def test_in_restricted_visibility_nobody_stands_on_and_only_rule_8_is_graded():
    (encounter,) = scored(meeting({50: 60}, "CR-SO"), restricted=True).encounters
    assert encounter.compliant
    assert list(encounter.rule_scores) == [8]
