import numpy as np
import pytest

from marine_agents.sim import Worlds
from marine_agents.sim.colregs import judge
from marine_agents.sim.surface import voyage
from surface_helpers import MEETING, finished_episodes, one_world, scenario

HOLD, RESUME, STARBOARD, PORT = 0, 1, [2, 4, 6, 8], [3, 5, 7, 9]


def test_nothing_is_masked_in_empty_water_or_with_the_shield_off():
    assert one_world(scenario()).mask.all()
    assert one_world(scenario(reefs=[(5, 0, 1)]), shield=0).mask.all()


def test_an_order_costs_the_same_whether_the_shield_masks_or_only_objects():
    masking, objecting = (Worlds("Usv", 32, {"shield": on, "shield_weight": 1}, seed=3) for on in (1, 0))
    forbidden = 0
    for orders in np.random.default_rng(0).choice(10, (200, 32), p=[0.3, 0.3] + [0.05] * 8):
        forbidden += (~masking.mask[np.arange(32), orders]).sum()
        masking.step(orders)
        objecting.step(orders)
        np.testing.assert_array_equal(objecting.reward, masking.reward)
    assert forbidden > 500


def test_a_reef_ahead_masks_holding_on():
    mask = one_world(scenario(reefs=[(6, 0, 1)])).mask[0]
    assert not mask[[HOLD, RESUME]].any()
    assert mask[[4, 5]].all()


def test_head_on_masks_turns_to_port():
    mask = one_world(scenario(MEETING["HO"])).mask[0]
    assert not mask[PORT].any()
    assert mask[STARBOARD].all()


def test_standing_on_masks_every_turn_unless_visibility_is_restricted():
    crossing = scenario((13, -6.5, 90, 0.5))
    mask = one_world(crossing).mask[0]
    assert mask[HOLD]
    assert not mask[STARBOARD + PORT].any()
    assert one_world(crossing, restricted_visibility=1).mask[0, STARBOARD].any()


def test_in_restricted_visibility_a_ship_to_starboard_masks_turns_to_port():
    assert not one_world(scenario((9, 9, 270, 1)), restricted_visibility=1).mask[0, PORT].any()


def test_the_shield_allows_for_slow_turning():
    quick, slow = (one_world(scenario(reefs=[(6, 0, 1)], vessel=vessel)).mask[0] for vessel in ("viknes", "imazu"))
    assert quick[4]
    assert not slow[2]


@pytest.mark.parametrize("code", MEETING)
def test_a_pilot_that_only_heads_for_the_goal_is_kept_safe_and_lawful(code):
    worlds = one_world(scenario(MEETING[code]))
    while not worlds.ending[0]:
        worlds.step(worlds.heuristic())
    trip = voyage(worlds, 0)
    assert trip.outcome != "collided"
    assert judge(trip.time_s, trip.ships, trip.safe_distance_m)[0].failed == ()


def test_an_order_is_always_left_and_a_random_pilot_seldom_hits_anything():
    rng = np.random.default_rng(0)

    def at_random(worlds):
        assert worlds.mask.any(axis=1).all()
        return (rng.random(worlds.mask.shape) + worlds.mask).argmax(axis=1)

    def hit_rate(shield):
        episodes = finished_episodes(Worlds("Usv", 64, {"shield": shield, "obship_count": 30}), 400, at_random)
        return 1 - (episodes["Outcome/Arrived"] + episodes["Outcome/TimedOut"]).mean()

    assert hit_rate(1) < 0.1 < 0.5 < hit_rate(0)
