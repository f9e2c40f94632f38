import multiprocessing
import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from marine_agents.errors import Fault, InputError
from marine_agents.sim import Gaussian, MultiRange, Uniform, Worlds, carried_settings, host, settings_table
from marine_agents.sim.surface import voyage
from surface_helpers import MEETING, finished_episodes, one_world, scenario

VARIED = {"obship_count": Uniform(2, 12), "uav_noise_cells": Gaussian(0.2, 0.1), "erratic_share": 0.5}


def trace(worlds, steps=120):
    frames = []
    for _ in range(steps):
        worlds.step(worlds.heuristic())
        frames.append(b"".join(part.tobytes() for part in (worlds.chart, worlds.vector, worlds.mask, worlds.reward)))
    return frames


def test_one_seed_gives_one_result():
    first, again, other = (trace(Worlds("Usv", 4, VARIED, seed)) for seed in (1, 1, 2))
    assert first == again
    assert first != other


def test_threads_change_no_result():
    assert trace(Worlds("Usv", 64, VARIED, threads=4)) == trace(Worlds("Usv", 64, VARIED, threads=1))


def test_a_saved_state_goes_on_exactly():
    worlds = Worlds("Usv", 4, VARIED, 5)
    trace(worlds, 130)
    restored = Worlds("Usv", 4, VARIED, 99)
    restored.load_state(worlds.save_state())
    assert trace(restored) == trace(worlds)
    with pytest.raises(InputError, match="cut short"):
        restored.load_state(worlds.save_state()[:-9])


def test_the_final_observation_belongs_to_the_episode_that_ended():
    resetting, idling = (Worlds("Usv", 1, {"shield": 0}, auto_reset=auto) for auto in (True, False))
    while not resetting.ending[0]:
        resetting.step([0])
        idling.step([0])
    np.testing.assert_array_equal(resetting.final_chart, idling.chart)
    assert not np.array_equal(resetting.chart, idling.chart)


def test_samplers_draw_once_an_episode_and_lessons_apply_from_the_next():
    worlds = Worlds("Usv", 64, {"obship_count": MultiRange([(1, 2), (7, 8)])}, record=True)

    def counts():
        return {voyage(worlds, index).ships.shape[1] - 1 for index in range(64)}

    assert counts() == {1, 2, 7, 8}
    worlds.set_parameters({"obship_count": 4})
    assert counts() == {1, 2, 7, 8}
    finished_episodes(worlds, 181)
    assert counts() == {4}


def test_a_step_allocates_nothing():
    worlds = Worlds("Usv", 16)
    finished_episodes(worlds, 300)
    holding = np.zeros(16)

    def allocated_over(steps):
        before = host.ask("allocated_bytes")
        for _ in range(steps):
            worlds.step(holding)
        return host.ask("allocated_bytes") - before

    allocated_over(1)
    assert allocated_over(300) == allocated_over(0)


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"obships_count": 3}, "Did you mean 'obship_count'"),
        ({"obship_count": 2.5}, "whole number"),
        ({"uav_miss_rate": 1.5}, "uav_miss_rate must be from 0 to 0.9"),
        ({"uav_miss_rate": float("nan")}, "uav_miss_rate must be"),
        ({"shield": "false"}, "shield must be"),
        ({"chart_pixels": Uniform(44, 52)}, "no sampler"),
        ({"reef_count": Uniform(5, 1)}, "from low to high"),
    ],
)
def test_a_wrong_setting_is_refused_by_name(parameters, message):
    with pytest.raises(InputError, match=message):
        Worlds("Usv", 1, parameters)


def test_misuse_is_refused():
    worlds = Worlds("Usv", 1)
    with pytest.raises(InputError, match="from 0 to 9"):
        worlds.step([10])
    with pytest.raises(InputError, match="cannot change"):
        worlds.set_parameters({"view_cells": 50})
    worlds.close()
    with pytest.raises(InputError, match="closed"):
        worlds.step([0])


def test_a_model_carries_what_shapes_its_view():
    carried = carried_settings("Usv", {"chart_pixels": 52, "shield": Uniform(0, 1), "reef_count": 3})
    assert carried == {"chart_pixels": 52, "view_cells": 40, "order_set": 1, "max_order_deg": 60, "shield": 1}


@given(st.data())
def test_any_settings_in_range_give_finite_steps(data):
    parameters = {
        name: data.draw(st.sampled_from([row.minimum, row.default, row.default, min(row.maximum, 300)]), name)
        for name, row in settings_table("Usv").items()
    }
    worlds = Worlds("Usv", 1, parameters)
    for _ in range(3):
        worlds.step(worlds.heuristic())
        assert np.isfinite(worlds.vector).all()
        assert np.isfinite(worlds.reward).all()


@given(st.integers(0, 200), st.sampled_from(["", "nan", "1e999", "-1", "0", "2,5", "ship", "\n", "1e9", "\0"]))
def test_a_damaged_scenario_is_refused_or_sails(place, word):
    words = scenario(MEETING["HO"], reefs=[(9, 9, 1)], extra="current 0 1 \nshore 0 900 9 900 9 990 ").split(" ")
    words[place % len(words)] = word
    try:
        worlds = one_world(" ".join(words))
    except InputError as error:
        assert "Scenario" in str(error)
    else:
        worlds.step([1])
        assert np.isfinite(worlds.vector).all()


def _step_in_child(worlds):
    with pytest.raises(Fault, match="spawn"):
        worlds.step([0])


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_is_refused_and_the_parent_lives():
    worlds = Worlds("Usv", 1)
    child = multiprocessing.get_context("fork").Process(target=_step_in_child, args=(worlds,))
    child.start()
    child.join(30)
    assert child.exitcode == 0
    worlds.step([0])
