"""What goes to a worker and what comes back. Both are whole in themselves, so no disk need be shared."""

import hashlib
import json
from functools import cached_property
from typing import Any

from pydantic import BaseModel

from marine_agents.scenarios import Case, Scenario
from marine_agents.studies.study_file import FORMAT_VERSION

SCRATCH_PREFIX = "marine-run-"


class Trial(BaseModel):
    """One evaluation of the trained policy."""

    name: str
    behavior: str
    suite_parameters: dict[str, float]
    parameters: dict[str, float]
    scenarios: list[str]  # in the scenario format, taken in turn; none for a generated suite
    seeds: tuple[int, int]  # from, and up to

    def cases(self) -> list[Case]:
        scenarios: list[Scenario | None] = [Scenario.from_text(text) for text in self.scenarios] or [None]
        return [
            Case(str(number + 1), self.behavior, self.suite_parameters, scenarios[number % len(scenarios)], seed)
            for number, seed in enumerate(range(*self.seeds))
        ]


class Job(BaseModel):
    variant: str
    seed: int
    config: dict[str, Any]
    trials: list[Trial]

    @property
    def label(self) -> str:
        return f"{self.variant}, seed {self.seed}"

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything in the study that could change the result."""
        return hashlib.sha256(json.dumps(self.model_dump(), sort_keys=True).encode()).hexdigest()


class RunResult(BaseModel):
    version: int = FORMAT_VERSION
    fingerprint: str
    figures: dict[str, float | None]  # by column of runs.csv
    curves: dict[str, list[tuple[int, float]]]  # every scalar that training logged: step and value


class Delivery(BaseModel):
    """A run that failed has no result, and its log says why."""

    result: RunResult | None
    files: dict[str, bytes]  # the model, the full configuration and the log
