"""Unity runs the Sim under Mono, and Python under .NET."""

import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from marine_agents.sim import Worlds
from unity_doubles.build import build_replay


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    mono = shutil.which("mono") or pytest.skip("needs Mono")
    return build_replay(tmp_path_factory.mktemp("mono"), Path(mono))


@pytest.mark.parametrize(("behavior", "seed"), [("Usv", 1), ("Usv", 2), ("Auv", 1)])
def test_an_episode_replays_under_mono(replay, tmp_path, behavior, seed):
    worlds = Worlds(behavior, 1, auto_reset=False, record=True)
    worlds.start(0, seed)
    actions, pixels_and_masks, numbers = [], [], []
    while not worlds.ending[0]:
        actions.append(worlds.heuristic())
        worlds.step(actions[-1])
        pixels_and_masks.append(np.concatenate([worlds.chart.ravel(), worlds.mask[0]]))
        numbers.append([*worlds.vector[0], worlds.reward[0], worlds.ending[0]])
    np.array(actions, np.float32).tofile(tmp_path / "actions")

    subprocess.run(["mono", replay, behavior, str(seed), tmp_path / "actions", tmp_path / "mono"], check=True)

    replayed = np.fromfile(tmp_path / "mono.numbers").reshape(len(actions), -1)
    observed, true_state = np.hsplit(replayed, [len(numbers[0])])
    assert len(actions) > 20
    np.testing.assert_allclose(true_state, worlds.recording(0)[1:], rtol=0, atol=1e-9)
    np.testing.assert_allclose(observed, numbers, rtol=0, atol=1e-6)
    assert np.array_equal(np.fromfile(tmp_path / "mono.bytes", np.uint8), np.concatenate(pixels_and_masks))
