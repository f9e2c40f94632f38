from itertools import combinations

import numpy as np
import pytest

from marine_agents.sim.colregs import judge
from marine_agents.sim.surface import voyage
from surface_helpers import CONTINUOUS, one_world


def start_of(seed, **parameters):
    trip = voyage(one_world(seed=seed, **parameters), 0)
    return trip, judge(trip.time_s, trip.ships, trip.safe_distance_m)


@pytest.mark.parametrize("seed", range(10))
def test_crowded_is_as_specified(seed):
    trip, encounters = start_of(seed)
    cell = trip.safe_distance_m / 3
    np.testing.assert_allclose(trip.area[1] - trip.area[0], 100 * cell)
    assert (trip.ships.shape[1], len(trip.reefs)) == (11, 10)
    assert {1, 2, 3, 4, 5} <= {encounter.ship for encounter in encounters}
    assert min(np.linalg.norm(a[:2] - b[:2]) - a[2] - b[2] for a, b in combinations(trip.reefs, 2)) >= 4 * cell


def test_only_the_papers_layout_is_the_same_for_every_seed():
    np.testing.assert_array_equal(start_of(1, layout=1)[0].ships, start_of(2, layout=1)[0].ships)
    assert not np.array_equal(start_of(1)[0].ships, start_of(2)[0].ships)
    assert [encounter.type for encounter in start_of(0, layout=1)[1]] == ["HO", "CR-GW"]


@pytest.mark.parametrize(("number", "code"), list(enumerate(["HO", "CR-GW", "CR-SO", "OT-GW", "OT-SO"], 1)))
def test_open_water_gives_the_encounter_type_asked_for(number, code):
    types = [e.type for seed in range(8) for e in start_of(seed, layout=2, encounter_type=number)[1]]
    assert len(types) >= 8
    assert set(types) == {code}


@pytest.mark.parametrize("layout", [0, 2])
def test_the_tightest_settings_still_give_traffic(layout):
    tight = {"map_cells": 40, "voyage_share": 0.4, "slowest_obship": 0.8, "fastest_obship": 1.2, "current_share": 0.5}
    assert all(start_of(seed, layout=layout, **tight)[1] for seed in range(40))


def test_the_papers_profile_goes_by_bearing_alone():
    overtaking = [[[0, 0, 0, 5], [1000, 0, 0, 2]]]
    assert [judge([0], overtaking, 300, profile=profile)[0].type for profile in (0, 1, 2)] == ["OT-GW", "OT-GW", "HO"]


def obship_turns(seed, **parameters):
    worlds = one_world(seed=seed, **CONTINUOUS, **parameters)
    while not worlds.ending[0]:
        worlds.step(worlds.heuristic())
    trip = voyage(worlds, 0)
    return trip, (trip.ships[:, 1:, 2] - trip.ships[0, 1:, 2] + 180) % 360 - 180


def test_erratic_obships_turn_and_others_hold_course():
    assert np.abs(obship_turns(3)[1]).max() == 0
    assert np.abs(obship_turns(3, erratic_share=1)[1]).max() > 15


def test_lawful_obships_give_way_to_starboard_and_stand_on():
    single = {"layout": 2, "encounter_ships": 1, "lawful_share": 1}
    trip, turns = obship_turns(1, encounter_type=3, **single)
    assert trip.outcome == "arrived"
    assert turns.max() > 30
    assert turns.min() > -1e-6
    assert np.abs(obship_turns(1, encounter_type=2, **single)[1]).max() == 0
