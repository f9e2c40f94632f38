import numpy as np
import pytest

from surface_helpers import CELL_M, DECISION_S, SPEED_MPS, sail, scenario


def nomoto_heading_deg(time_s, gain=0.05, lag=50.0, rudder_lag=2.5, rudder=10.0):
    """The closed form for a rudder order held from rest."""
    transient = (lag**2 * np.exp(-time_s / lag) - rudder_lag**2 * np.exp(-time_s / rudder_lag)) / (lag - rudder_lag)
    return gain * rudder * (time_s - lag - rudder_lag + transient)


def test_hard_turn_follows_nomotos_closed_form():
    trip, _, _ = sail(scenario(vessel="imazu"), lambda decision: 170)
    np.testing.assert_allclose(trip.ships[:14, 0, 2], nomoto_heading_deg(trip.time_s[:14]), atol=1e-9)


def test_track_is_the_integral_of_the_closed_form():
    trip, _, _ = sail(scenario(vessel="imazu"), lambda decision: 170)
    time_s = np.linspace(0, trip.time_s[13], 20001)
    heading = np.radians(nomoto_heading_deg(time_s))
    expected = [np.trapz(SPEED_MPS * part(heading), time_s) for part in (np.cos, np.sin)]
    np.testing.assert_allclose(trip.ships[13, 0, :2], expected, atol=0.3)


@pytest.mark.parametrize("vessel", ["imazu", "otter", "viknes"])
@pytest.mark.parametrize(("rate", "lag"), [(1, 1), (0.25, 4), (4, 0.25), (4, 4)])
def test_autopilot_settles_on_its_order_without_swinging_past(vessel, rate, lag):
    trip, _, _ = sail(scenario(vessel=vessel, goal=(400, 400)), lambda _: 45, turn_rate_scale=rate, turn_lag_scale=lag)
    course = trip.ships[:150, 0, 2]
    assert course[-1] == pytest.approx(45, abs=0.01)
    assert course.max() < 48
    assert np.abs(trip.rudder_share).max() <= 1


def test_own_ship_makes_one_cell_a_decision():
    trip, _, _ = sail(scenario())
    np.testing.assert_allclose(np.diff(trip.ships[:50, 0, 0]), CELL_M)
    np.testing.assert_allclose(np.diff(trip.time_s[:50]), DECISION_S)


def test_autopilot_allows_for_a_current():
    trip, _, _ = sail(scenario(extra="current 0 2"))
    assert trip.outcome == "arrived"
    assert np.abs(trip.ships[:, 0, 1]).max() < 1
    assert trip.ships[5, 0, 3] == pytest.approx(np.sqrt(SPEED_MPS**2 - 2**2))
