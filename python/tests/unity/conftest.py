import os
import shutil

import pytest

from unity_doubles.assets import PROJECT
from unity_doubles.build import build_harness
from unity_doubles.play import Play


@pytest.fixture(scope="session")
def harness(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    return build_harness((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "unity-doubles")


@pytest.fixture
def play(harness):
    """Presses Play on a scene. At the end each must quit cleanly."""
    started = []

    def start(scene, **options):
        started.append(Play(harness, scene, **options))
        return started[-1]

    yield start
    assert [running.quit() for running in started] == [0] * len(started)


@pytest.fixture
def project(tmp_path):
    """A copy of the parts of the project that commands read and write."""
    copy = tmp_path / "my project"
    for part in ("ProjectSettings", "Assets/MarineAgents/Scenes", "Assets/MarineAgents/Models"):
        shutil.copytree(PROJECT / part, copy / part)
    return copy
