from pathlib import Path

import pytest

from marine_agents.sim import Worlds
from marine_agents.sim.surface import voyage


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parent / "samples"


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        path = tmp_path / name
        path.write_bytes(text.encode())
        return path

    return write_file


@pytest.fixture(scope="session")
def sail():
    """The voyage of a pilot that follows a scenario's route and avoids nothing."""
    with Worlds("Usv", 1, {"shield": 0, "heuristic": 0}, auto_reset=False, record=True) as worlds:

        def run(scenario, seed=0):
            worlds.start(0, seed, scenario.to_text())
            while not worlds.ending[0]:
                worlds.step(worlds.heuristic())
            return voyage(worlds, 0)

        yield run
