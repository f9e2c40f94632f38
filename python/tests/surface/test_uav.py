import numpy as np
import pytest

from marine_agents.sim.surface import situation, voyage
from surface_helpers import CELL_M, MEETING, SPEED_MPS, one_world, scenario

OWN_ROW, OWN_COLUMN, PIXELS_PER_CELL = 0.7 * 44 - 0.5, 21.5, 44 / 40


def centre_of(channel):
    return np.array([(axis * channel).sum() for axis in np.indices(channel.shape)]) / channel.sum()


def test_chart_shows_the_way_ahead_blue_and_a_reef_red_where_they_are():
    chart = one_world(scenario(reefs=[(10, 5, 2)])).chart[0].astype(float)
    assert centre_of(chart[..., 2])[1] == pytest.approx(OWN_COLUMN, abs=0.1)
    assert np.flatnonzero(chart[..., 2].any(axis=1)).tolist() == list(range(round(OWN_ROW) + 2))
    expected = [OWN_ROW - 10 * PIXELS_PER_CELL, OWN_COLUMN + 5 * PIXELS_PER_CELL]
    np.testing.assert_allclose(centre_of(chart[..., 0]), expected, atol=0.1)


def test_a_crossing_ships_area_of_danger_is_where_we_would_meet_her():
    chart = one_world(scenario((20, 20, 270, 1))).chart[0]
    meeting_row = round(OWN_ROW - 20 * PIXELS_PER_CELL)
    assert chart[meeting_row, 21, 1] > 200
    assert not chart[meeting_row + 6 :, :, 1].any()


def test_chart_is_course_up():
    north = one_world(scenario((20, 10, 270, 0.5), reefs=[(10, 5, 2)]))
    east = scenario((-10, 20, 0, 0.5), reefs=[(-5, 10, 2)], goal=(0, 80)).replace("own 0 0 0", "own 0 0 90")
    np.testing.assert_allclose(one_world(east).chart, north.chart.astype(int), atol=1)


def test_a_ship_beyond_the_uavs_range_leaves_no_mark():
    empty = one_world(scenario())
    assert not np.array_equal(one_world(scenario((20, 0, 180, 1))).chart, empty.chart)
    for limit in ({"uav_range_cells": 19}, {"restricted_visibility": 1}):
        unseen = one_world(scenario((20, 0, 180, 1)), **limit)
        np.testing.assert_array_equal(unseen.chart, empty.chart)
        assert unseen.mask.all()


def tracking_errors(seed, **parameters):
    worlds = one_world(scenario(MEETING["CR-GW"]), seed, shield=0, **parameters)
    for _ in range(20):
        worlds.step([0])
    track = situation(worlds, 0).tracks[0]
    position = np.linalg.norm(track[1:3] - voyage(worlds, 0).ships[-1, 1, :2]) / CELL_M
    return position, np.linalg.norm(track[3:5] - [0, -SPEED_MPS]) / SPEED_MPS


@pytest.mark.parametrize("flaw", [{}, {"uav_latency": 3}, {"uav_miss_rate": 0.4}])
def test_exact_detections_give_exact_tracks_even_when_late_or_missed(flaw):
    assert tracking_errors(0, **flaw) == pytest.approx((0, 0), abs=1e-6)


def test_tracker_does_better_than_its_noisy_detections():
    position, velocity = np.mean([tracking_errors(seed, uav_noise_cells=0.3) for seed in range(30)], axis=0)
    assert 0.01 < position < 0.3
    assert 0.001 < velocity < 0.1


def test_noise_does_not_change_the_traffic():
    trips = []
    for noise in (0, 0.5):
        worlds = one_world(seed=4, uav_noise_cells=noise, erratic_share=1, shield=0)
        for _ in range(8):
            worlds.step([0])
        trips.append(voyage(worlds, 0).ships)
    np.testing.assert_array_equal(*trips)
