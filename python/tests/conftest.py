from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from marine_agents.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(scope="session")
def shared():
    """The public data that lies beside a checkout."""
    folder = Path(__file__).resolve().parents[3] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the public data in ../shared")
    return folder


@pytest.fixture
def marine(capsys):
    """Runs the command in this process."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def two_lanes(monkeypatch):
    """Splits even the tests' small minibatches, as real ones are split."""
    monkeypatch.setattr("marine_agents.trainers.pond.trainer._LEAST_PIXELS_TO_SPLIT", 1)
