import runpy

import numpy as np
import pytest

from marine_agents.evaluation.underwater.metrics import Dive, step_metrics, tracking_metrics
from marine_agents.scenarios.underwater import SUITES
from marine_agents.sim import Ending, Worlds

DT = 0.1
MAX_THRUST = np.array([20, 50, 50])
MASS = np.array([31.44, 66.01, 66.01])
TRIM = np.array([1.62 * 1.5**2 / 20, 0, 0])


def dive(parameters, steer, seed=0):
    """The episode, with its observations and rewards. `steer` is one action, or a function of the worlds."""
    with Worlds("Auv", 1, parameters, auto_reset=False, record=True) as worlds:
        worlds.start(0, seed)
        seen, rewards = [worlds.vector[0].copy()], []
        while not worlds.ending[0]:
            worlds.step(steer(worlds) if callable(steer) else steer)
            seen.append(worlds.vector[0].copy())
            rewards.append(worlds.reward[0])
        assert worlds.ending[0] == Ending.TRUNCATED
        return Dive.from_recording("", seed, worlds.recording(0)), np.array(seen), np.array(rewards)


def target_velocities(episode):
    return np.diff(episode.target_m, axis=0) / DT


@pytest.fixture(scope="module")
def reference(shared):
    return runpy.run_path(str(shared / "reference" / "auv_reference.py"))


def test_full_thrust_sideways_follows_the_closed_form():
    episode, _, _ = dive({"episode_s": 10}, TRIM + np.array([0, 1, -1]))
    # m dv/dt = F - b v - k v^2 is a Riccati equation, with roots v1 and v2.
    m, k, b, time = 66.01, 131, 28.6 * 1.5, episode.time_s
    root = np.sqrt(b * b + 4 * k * 50)
    v1, v2 = (root - b) / (2 * k), (-root - b) / (2 * k)
    y = v1 * time + m / k * np.log((v1 * np.exp(-root * time / m) - v2) / (v1 - v2))
    assert np.abs(episode.position_m - np.column_stack([1.5 * time, y, -y])).max() < 1e-5


def test_coasting_follows_the_closed_form():
    episode, _, _ = dive({}, [0, 0, 0])
    x = 31.44 / 1.62 * np.log1p(1.62 * 1.5 * episode.time_s / 31.44)
    assert np.abs(episode.position_m[:, 0] - x).max() < 1e-7


@pytest.mark.parametrize("seed", range(3))
def test_the_world_agrees_with_the_independent_model(reference, seed):
    random = np.random.default_rng(seed)
    episode, seen, _ = dive({}, lambda _: random.uniform(-1.2, 1.2, 3), seed)
    actions, states = iter(episode.actions), []

    def replay(*state):
        states.append(reference["observe"](*state))
        return next(actions) * MAX_THRUST

    errors, _, _ = reference["rollout"](replay, episode.error_m[0], target_velocities(episode))
    assert np.abs(errors - episode.error_m).max() < 1e-9
    assert np.allclose(states, seen[:-1], atol=1e-5)
    mean, variance = reference["track_metrics"](errors)
    assert np.allclose(tracking_metrics(episode)["mean_error_m"], mean)
    assert np.allclose(tracking_metrics(episode)["error_variance_m2"], variance)


def test_the_pd_step_response_agrees_with_the_independent_model(reference):
    found = step_metrics(dive(SUITES["auv-step"], Worlds.heuristic)[0])
    errors, _, _ = reference["rollout"](reference["pd"](2000, 480, "model"), *reference["step_scenario"]())
    expected = reference["step_metrics"](errors[:, 0, 1:])
    for name, values in zip(("adjustment_time_s", "steady_state_error_m", "overshoot_m"), expected, strict=True):
        assert np.allclose(found[name][1:], values, atol=1e-6)


def test_the_reward_is_as_documented():
    episode, _, rewards = dive({"position_noise_m": 0.1}, [0.5, -0.2, 0.1])
    error = np.abs(episode.error_m[1:])
    costs = 0.1 * error + 0.025 * np.log1p(error / 0.03) + 0.001 * episode.actions**2
    assert np.allclose(rewards, -costs.sum(axis=1))


def test_a_random_target_changes_motion_with_the_set_probability():
    velocity = target_velocities(dive({"episode_s": 600, "motion_change_probability": 0.1}, TRIM)[0]) - [1.5, 0, 0]
    assert (np.abs(np.diff(velocity[:, 1])) > 1e-6).mean() == pytest.approx(0.1, abs=0.015)
    assert np.abs(velocity).max(axis=0) == pytest.approx([0.3] * 3, abs=0.01)


@pytest.mark.parametrize(("motion", "spans"), [(0, [0, 0]), (1, [0, 0]), (2, [1, 1]), (3, [1, 0])])
def test_the_other_targets_keep_their_shape(motion, spans):
    episode, _, _ = dive({"target_motion": motion, "target_period_s": 10}, TRIM)
    assert np.allclose(target_velocities(episode)[:, 0], 1.5)
    assert np.allclose(np.ptp(episode.target_m[:, 1:], axis=0), 0.3 * 10 / np.pi * np.array(spans), atol=0.002)
    assert np.allclose(episode.target_m[100, 1:], episode.target_m[0, 1:])


def test_a_current_carries_the_vehicle_off_and_leaves_the_target_alone():
    calm, _, _ = dive({"episode_s": 120}, TRIM)
    drifts = []
    for seed in range(8):
        episode, seen, _ = dive({"episode_s": 120, "max_current_mps": 0.3}, TRIM, seed)
        drifts.append(np.linalg.norm(seen[-1, 6:9]))
        assert np.array_equal(episode.target_m, calm.target_m) == (seed == 0)
    assert 0.15 < max(drifts) <= 0.3


def test_a_delay_shifts_the_response():
    prompt, late = (dive({"delay_steps": steps}, TRIM + np.array([0, 1, 0]))[0].position_m[:, 1] for steps in (0, 2))
    assert np.allclose(late[2:], prompt[:-2], atol=1e-6)


def test_lagging_thrust_rises_exponentially():
    # With thrust this small, drag is linear and adds one more first-order lag.
    _, seen, _ = dive({"thruster_lag_s": 0.2, "episode_s": 2}, TRIM + np.array([0, 1e-4, 0]))
    time, slow = np.arange(21) * DT, 66.01 / (28.6 * 1.5)
    expected = 1 - (slow * np.exp(-time / slow) - 0.2 * np.exp(-time / 0.2)) / (slow - 0.2)
    assert np.allclose(seen[:, 7] * 28.6 * 1.5 / 50e-4, expected, atol=1e-3)


def test_noise_is_in_the_measurement_alone():
    episode, seen, _ = dive({"position_noise_m": 0.01}, TRIM)
    assert (seen[:, :3] - episode.error_m).std() == pytest.approx(0.01, rel=0.1)
    assert np.array_equal(episode.error_m, dive({}, TRIM)[0].error_m)


def test_history_holds_ordered_and_measured_changes_of_velocity_newest_first():
    episode, seen, _ = dive({"history_steps": 2}, Worlds.heuristic)
    assert np.allclose(seen[1:, 9:12], (episode.actions - TRIM) * MAX_THRUST / MASS * DT, atol=1e-6)
    assert np.allclose(seen[1:, 12:15], np.diff(seen[:, 6:9], axis=0), atol=1e-5)
    assert np.array_equal(seen[1:, 15:], seen[:-1, 9:15])
    assert not seen[0, 9:].any()
