import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import marine_agents.sim.gym  # noqa: F401
from marine_agents.errors import InputError
from marine_agents.sim import Uniform, Worlds

USV, AUV = "marine/Usv-v0", "marine/Auv-v0"
SHORT_HOP = "marine-scenario 1\nname hop\nsafe_distance 30\nown 0 0 0 5 10\nwaypoint 100 0\n"


def finish(env):
    for steps in range(1, 10_000):
        *_, terminated, truncated, info = env.step(env.unwrapped.heuristic())
        if terminated or truncated:
            return steps, terminated, truncated, info
    raise AssertionError("the episode never ended")


@pytest.mark.parametrize(
    ("name", "settings"), [(USV, {}), (USV, {"order_set": 2, "current_share": Uniform(0, 0.1)}), (AUV, {})]
)
def test_gymnasiums_checker_passes_without_a_warning(name, settings):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(name, **settings).unwrapped)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(("name", "settings"), [(USV, {}), (AUV, {"episode_s": 1})])
def test_the_vector_environment_equals_gymnasiums_own_over_single_ones(name, settings, mode):
    ours = gymnasium.make_vec(name, 3, autoreset_mode=mode, **settings)
    theirs = gymnasium.make_vec(name, 3, "sync", vector_kwargs={"autoreset_mode": mode}, **settings)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert data_equivalence(ours.reset(seed=5), theirs.reset(seed=5), exact=True)
    ours.action_space.seed(0)
    episodes = 0
    while episodes < 6:
        actions = ours.action_space.sample()
        step = ours.step(actions)
        assert data_equivalence(step, theirs.step(actions), exact=True)
        ended = step[2] | step[3]
        episodes += ended.sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            assert data_equivalence(*(env.reset(options={"reset_mask": ended}) for env in (ours, theirs)), exact=True)


def test_an_episode_seed_names_the_episode_that_evaluation_sails():
    env, worlds = gymnasium.make(USV), Worlds("Usv", 1, auto_reset=False)
    observation, info = env.reset(options={"episode_seed": 3})
    worlds.start(0, 3)
    masked = False
    while not worlds.ending[0]:
        np.testing.assert_equal(observation, {"chart": worlds.chart[0], "vector": worlds.vector[0]})
        np.testing.assert_equal(info["action_mask"], worlds.mask[0])
        assert worlds.mask[0, env.action_space.sample(info["action_mask"])]
        masked |= not env.unwrapped.action_masks().all()
        action = worlds.heuristic()
        observation, reward, *_, info = env.step(action[0])
        worlds.step(action)
        assert reward == worlds.reward[0]
    assert masked
    assert not data_equivalence(env.reset(seed=3)[0], env.reset(options={"episode_seed": 3})[0])


def test_arriving_terminates_and_running_out_of_time_truncates():
    usv, auv = gymnasium.make(USV, scenarios=SHORT_HOP, heuristic=0), gymnasium.make(AUV)
    usv.reset(seed=0)
    auv.reset(seed=0)
    steps, terminated, truncated, info = finish(usv)
    assert (terminated, truncated, info["statistics"]["Outcome/Arrived"]) == (True, False, 1)
    assert steps <= 10
    assert finish(auv)[:3] == (300, False, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        usv.step(0)


def test_mistakes_are_refused_by_name():
    with pytest.raises(InputError, match="Did you mean 'obship_count'"):
        gymnasium.make(USV, obships_count=3)
    with pytest.raises(InputError, match="'episode' is not an option"):
        gymnasium.make(USV).reset(options={"episode": 1})
    with pytest.raises(InputError, match="marine-scenario"):
        gymnasium.make(USV, scenarios="harbour.yaml")
