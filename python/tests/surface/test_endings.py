import numpy as np

from marine_agents.sim import Ending, Worlds
from marine_agents.sim.surface import voyage
from surface_helpers import CELL_M, finished_episodes, one_world, sail, scenario


def test_a_fast_ship_does_not_tunnel_through():
    # It is 10 cells to one side at one decision, and 10 to the other at the next.
    trip, _, _ = sail(scenario((10.5, -210, 90, 20), ship_length_m=2))
    assert trip.outcome == "collided"
    assert np.linalg.norm(trip.ships[-1, 0, :2] - trip.ships[-1, 1, :2]) < 1


def test_a_shore_with_no_thickness_grounds():
    trip, _, _ = sail(scenario(extra="shore 1050 -900 1050 900 1050.001 0"))
    assert trip.outcome == "grounded"


def test_a_reef_grounds_only_within_half_a_length():
    assert sail(scenario(reefs=[(20.5, 1.49, 1)]))[0].outcome == "grounded"
    assert sail(scenario(reefs=[(20.5, 1.51, 1)]))[0].outcome == "arrived"


def test_sailing_away_leaves_the_area():
    assert sail(scenario(), lambda _: 180)[0].outcome == "left_area"


def test_circling_is_cut_off_at_twice_the_nominal_time():
    worlds = one_world(scenario(), shield=0)
    while not worlds.ending[0]:
        worlds.step([6])
    assert worlds.ending[0] == Ending.TRUNCATED
    assert len(voyage(worlds, 0).time_s) == 161


def test_every_waypoint_is_visited_in_turn():
    text = scenario(goal=(30, 0)) + "\nwaypoint 3000 3000\nwaypoint 0 100"
    trip, _, _ = sail(text)
    assert trip.outcome == "arrived"
    assert np.linalg.norm(trip.ships[:, 0, :2] - [3000, 3000], axis=1).min() < 2 * CELL_M


def test_a_goal_inside_the_turning_circle_is_reached():
    worlds = one_world(scenario(vessel="imazu", goal=(40, 0)) + "\nwaypoint 4000 450", shield=0)
    while not worlds.ending[0]:
        worlds.step([1])
    assert voyage(worlds, 0).outcome == "arrived"


def test_a_replayed_ship_is_there_only_between_its_fixes():
    trip, _, _ = sail(scenario(extra="ship 50 leaves Ferry\nfix 100 0 2000\nfix 200 500 2000"))
    present = trip.time_s[~np.isnan(trip.ships[:, 1, 0])]
    assert (present.min(), present.max()) == (100, 200)
    assert trip.ship_names == ["", "Ferry"]


def test_holding_course_through_crowded_water_hits_something():
    episodes = finished_episodes(Worlds("Usv", 64, {"shield": 0}), 300)
    assert len(episodes["Outcome/Collided"]) > 500
    assert (episodes["Outcome/Collided"] + episodes["Outcome/Grounded"]).mean() >= 0.9
