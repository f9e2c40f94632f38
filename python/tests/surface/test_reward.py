import numpy as np
import pytest

from marine_agents.resources import resource
from marine_agents.sim.colregs import judge
from marine_agents.yaml_files import read_yaml
from surface_helpers import MEETING, sail, scenario


def swerve(course, start, decisions):
    return lambda decision: course if start <= decision < start + decisions else None


LAWFUL = {
    "HO": swerve(30, 22, 12),
    "CR-GW": swerve(45, 20, 12),
    "CR-SO": swerve(170, 27, 6),
    "OT-GW": swerve(30, 12, 14),
    "OT-SO": swerve(45, 25, 8),
}
UNLAWFUL = {
    "HO": (swerve(-30, 22, 12), "first_turn"),
    "CR-GW": (swerve(-45, 18, 30), "crossed_ahead"),
    "CR-SO": (swerve(-45, 10, 12), "hold_course"),
    "OT-GW": (swerve(15, 22, 10), "safe_distance"),
    "OT-SO": (swerve(45, 2, 12), "hold_course"),
}


@pytest.mark.parametrize("code", MEETING)
def test_lawful_avoidance_outscores_collision_circling_and_an_unlawful_pass(code):
    config = read_yaml(resource("trainer_configs/usv_pond.yaml"))
    weights = {name: value for name, value in config["environment_parameters"].items() if name.endswith("_weight")}
    gamma = config["behaviors"]["Usv"]["reward_signals"]["extrinsic"]["gamma"]

    def run(course_at):
        trip, rewards, _ = sail(scenario(MEETING[code]), course_at, **weights)
        first = judge(trip.time_s, trip.ships, trip.safe_distance_m)[0]
        assert first.type == code
        return trip.outcome, first.failed, np.array([rewards.sum(), rewards @ gamma ** np.arange(len(rewards))])

    lawful, unlawful = run(LAWFUL[code]), run(UNLAWFUL[code][0])
    collision, circling = run(lambda _: None), run(lambda decision: 90 if decision < 8 else 60 * decision)
    assert lawful[:2] == ("arrived", ())
    assert unlawful[0] == "arrived"
    assert UNLAWFUL[code][1] in unlawful[1]
    assert (collision[0], circling[0]) == ("collided", "timed_out")
    for worse in (unlawful, collision, circling):
        assert (lawful[2] > worse[2]).all()


def test_each_term_is_weighted_and_logged_apart():
    weights = {"voyage_weight": 3, "arrival_weight": 5, "heading_weight": 0.5, "cross_track_weight": 0.25}
    _, rewards, logged = sail(scenario(), **weights, progress_weight=0.1)
    steps = len(rewards)
    assert logged["Reward/Voyage"] == pytest.approx(3 * -0.01 * steps)
    assert logged["Reward/Arrival"] == 5
    assert logged["Reward/Heading"] == pytest.approx(0.5 * steps)
    assert logged["Reward/CrossTrack"] == pytest.approx(0.25 * steps)
    assert logged["Reward/Progress"] == pytest.approx(0.1 * steps)
    assert sum(value for name, value in logged.items() if name.startswith("Reward/")) == pytest.approx(rewards.sum())


def test_as_printed_a_perfect_track_earns_nothing_and_a_wide_one_loses():
    printed = {"errors_as_printed": 1, "heading_weight": 1, "cross_track_weight": 1}
    perfect, wide = sail(scenario(), **printed)[2], sail(scenario(), lambda _: 180, **printed)
    assert perfect["Reward/Heading"] == perfect["Reward/CrossTrack"] == pytest.approx(0, abs=1e-6)
    assert wide[2]["Reward/Heading"] == pytest.approx(-len(wide[1]))


def test_the_colregs_term_is_paid_once_for_each_encounter():
    weights = {"colregs_weight": 1, "colregs_kept_weight": 1}
    assert sail(scenario(MEETING["HO"]), LAWFUL["HO"], **weights)[2]["Reward/Colregs"] == 1
    assert sail(scenario(MEETING["HO"]), UNLAWFUL["HO"][0], **weights)[2]["Reward/Colregs"] == -1
    assert sail(scenario(MEETING["HO"]), **weights)[2]["Reward/Colregs"] == -1
