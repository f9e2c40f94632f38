"""One training run by one learner, in a process of its own, and the clock that every learner is held to."""

import dataclasses
import importlib
import json
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from benchmarks.goals import GOALS, Pilot
from marine_agents.files import MEBIBYTE
from marine_agents.machine import usable_cores
from tests.stand_in.launch import running

OURS, STOCK, SB3, SBX = "marine-agents", "ML-Agents", "Stable-Baselines3", "SBX"
CORES = usable_cores()
_MODULES = {OURS: "mlagents_learners", STOCK: "mlagents_learners", SB3: "stable_baselines", SBX: "stable_baselines"}
_LEAST_MARKS = 3
_CHECK_GROWTH = 1.1


class Mark(NamedTuple):
    seconds: float
    steps: int
    memory_mib: float


@dataclass
class Trial:
    learner: str
    config: dict[str, Any]
    cap_s: float
    threads: int
    seed: int = 1
    goal: str | None = None
    through_player: bool = False
    marks: list[Mark] = field(default_factory=list)
    """One after each round of updates."""
    reached_s: list[float] = field(default_factory=list)
    """When each of the goal's levels was reached, as far as they were."""

    @property
    def behavior(self) -> str:
        return next(iter(self.config["behaviors"]))

    @property
    def settings(self) -> dict[str, Any]:
        return self.config["behaviors"][self.behavior]

    @property
    def steps_per_s(self) -> float:
        """From the first update on, so that no learner is charged for its start."""
        first, last = self.marks[0], self.marks[-1]
        return (last.steps - first.steps) / (last.seconds - first.seconds)

    def run(self, python: str = sys.executable) -> "Trial":
        with tempfile.TemporaryDirectory() as folder:
            record, output = Path(folder, "trial.json"), Path(folder, "output.txt")
            self.write(record)
            with running([python, "-m", __name__, str(record)], output) as process:
                if process.wait():
                    raise RuntimeError(f"{self.learner} failed:\n{output.read_text()[-2000:]}")
            return Trial.read(record)

    def write(self, path: Path) -> None:
        path.write_text(json.dumps(dataclasses.asdict(self)))

    @classmethod
    def read(cls, path: Path) -> "Trial":
        fields = json.loads(path.read_text())
        return cls(**{**fields, "marks": [Mark(*mark) for mark in fields["marks"]]})


class Enough(KeyboardInterrupt):
    """ML-Agents' loop shuts its environments down for this kind of exception."""


class Clock:
    """Stands still while a policy is checked against the goal, which is done each time it has run a tenth longer."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._process = psutil.Process()
        self._next_check_s = 0.0
        self.start()

    def start(self) -> None:
        self._started = time.perf_counter()

    def mark(self, steps: int, pilots: Sequence[Pilot]) -> None:
        """The goal is reached when any one of the pilots reaches it."""
        trial, seconds = self._trial, time.perf_counter() - self._started
        trial.marks.append(Mark(seconds, steps, self._process.memory_info().rss / MEBIBYTE))
        if trial.goal is None:
            if seconds - trial.marks[0].seconds >= trial.cap_s and len(trial.marks) >= _LEAST_MARKS:
                raise Enough
        elif seconds >= min(self._next_check_s, trial.cap_s):
            self._next_check_s = seconds * _CHECK_GROWTH
            goal, trained_with = GOALS[trial.goal], trial.config.get("environment_parameters", {})
            for level in goal.levels[len(trial.reached_s) :]:
                if not any(goal.is_met(pilot, trained_with, level) for pilot in pilots):
                    break
                trial.reached_s.append(seconds)
            if len(trial.reached_s) == len(goal.levels) or seconds >= trial.cap_s:
                raise Enough
        self._started = time.perf_counter() - seconds


def _main(record: Path) -> None:
    trial = Trial.read(record)
    learner = importlib.import_module(f"benchmarks.{_MODULES[trial.learner]}")
    with suppress(Enough):
        learner.learn(trial, Clock(trial), record.parent)
    trial.write(record)


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
