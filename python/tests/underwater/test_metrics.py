import numpy as np
import pytest

from marine_agents.evaluation.underwater.metrics import Dive, step_metrics, tracking_metrics

TIME = np.arange(101) * 0.1


def dive_with(errors, actions=None):
    errors = np.column_stack(errors)
    return Dive("", 0, TIME, -errors, 0 * errors, np.zeros((100, 3)) if actions is None else actions)


def test_an_exponential_settles_at_ln_50():
    found = step_metrics(dive_with([0 * TIME, np.exp(-TIME), -3 * np.exp(-TIME)]))
    assert found["adjustment_time_s"][1:] == pytest.approx(np.log(50), abs=2e-3)
    assert found["overshoot_m"][1:].tolist() == [0, 0]
    assert found["steady_state_error_m"][1] == pytest.approx(np.exp(-TIME[-20:]).mean())
    assert np.isnan([found["adjustment_time_s"][0], found["overshoot_m"][0]]).all()


def test_leaving_the_band_again_restarts_the_clock():
    rebounding = np.interp(TIME, [0, 1, 2, 3], [1, 0, -0.1, 0])
    found = step_metrics(dive_with([rebounding, -rebounding, 1 + 0 * TIME]))
    assert found["adjustment_time_s"] == pytest.approx([2.8, 2.8, np.inf])
    assert found["overshoot_m"] == pytest.approx([0.1, 0.1, 0])


def test_chatter_shows_as_thrust_activity():
    actions = np.column_stack([np.ones(100), (-1.0) ** np.arange(100), np.arange(100) < 30])
    assert step_metrics(dive_with([0 * TIME] * 3, actions))["thrust_activity"].tolist() == [0, 2, 0]


def test_tracking_leaves_out_the_approach():
    error = np.where(np.arange(101) <= 50, 9.0, np.resize([0.1, -0.3], 101))
    found = tracking_metrics(dive_with([error] * 3))
    assert found["mean_error_m"] == pytest.approx(0.2)
    assert found["error_variance_m2"] == pytest.approx(0.01)
