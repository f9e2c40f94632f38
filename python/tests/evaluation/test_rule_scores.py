import pytest

from evaluation_helpers import meeting, scored
from marine_agents.evaluation import rule_scores as rules
from marine_agents.evaluation.rule_scores import GivingWay, StandingOn


def test_the_published_values():
    """Tengesdal and Johansen 2023."""
    scores = rules.give_way_scores("CR-GW", GivingWay(0.75, 30, 30), safety=1, alpha_deg=-120, beta_deg=-60)
    assert (scores[15], scores[16]) == (0.25, 0.25)
    assert round(rules.safety_score(0.94, 0.97), 2) == 1.00


@pytest.mark.parametrize(("range_m", "score"), [(400, 1), (190, 1), (145, 0.9), (100, 0.8), (50, 0.5), (30, 0), (0, 0)])
def test_the_range_score(range_m, score):
    assert rules.range_score(range_m / 190) == pytest.approx(score)


def test_pose_redeems_a_close_pass_but_not_a_collision():
    assert rules.pose_score(60, 120) == pytest.approx(0.25 * 0.5 + 0.75)
    assert rules.pose_score(0, 0) == 0
    assert rules.safety_score(0.5, 0.5) == 0.75
    assert rules.safety_score(0, 1) == 0


@pytest.mark.parametrize(
    ("kind", "conduct", "alpha_deg", "beta_deg", "expected"),
    [
        ("HO", GivingWay(0, 30, 30), -90, -90, {8: 1, 14: 1}),
        ("HO", GivingWay(0, 30, 30), 90, 90, {8: 1, 14: 0.4}),
        ("HO", GivingWay(0, 30, 0), -90, -90, {8: 1, 14: 0.6}),
        ("HO", GivingWay(0.5, 30, 20), -90, -90, {8: 0.5, 14: 0.5 * (1 - 0.4 * 0.75)}),
        ("CR-GW", GivingWay(0, 16, 16), -120, -60, {8: 0.25, 15: 0.25, 16: 0.25}),
        ("CR-GW", GivingWay(0, 30, 30), 20, 120, {8: 1, 15: 0.5, 16: 1}),
        ("CR-GW", GivingWay(0, 1, 1), 20, 120, {8: 0, 15: 0, 16: 0}),
        ("OT-GW", GivingWay(0, 30, 0), 90, -90, {8: 1, 13: 1, 16: 1}),
        ("OT-GW", GivingWay(0, 30, 0), -30, 150, {8: 1, 13: 0.7, 16: 1}),
    ],
)
def test_give_way_scores(kind, conduct, alpha_deg, beta_deg, expected):
    assert rules.give_way_scores(kind, conduct, 1, alpha_deg, beta_deg) == pytest.approx(expected)


def test_each_turn_of_a_stand_on_ship_costs_up_to_half():
    assert rules.stand_on_scores(StandingOn(2, 0, 0), 0.9) == {17: 0.9}
    assert rules.stand_on_scores(StandingOn(16, 90, 30), 1) == {17: 0.75 * 0.5 * 0.5}


def test_scores_from_tracks():
    (late,) = scored(meeting({400: 30, 750: 0}, "HO")).encounters
    assert late.rule_scores == pytest.approx(dict.fromkeys((8, 14), 1 - (8000 - 4000) / (8000 - 875)))
    (to_port,) = scored(meeting({450: -16, 470: 60}, "CR-SO")).encounters
    assert to_port.rule_scores == pytest.approx({17: 0.5 * 0.75})
    (idle,) = scored(meeting({}, "OT-GW")).encounters
    assert set(idle.rule_scores.values()) == {0}
