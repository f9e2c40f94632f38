"""Runs a pilot through cases, many at a time, in either world."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from marine_agents.errors import InputError
from marine_agents.pilots import Pilot
from marine_agents.scenarios import Case
from marine_agents.sim import Worlds, check_parameters, settings_table

Result = TypeVar("Result")


@dataclass(frozen=True)
class Finished:
    """An episode that has just ended. Its world holds the recording and statistics until `collect` returns."""

    worlds: Worlds
    index: int
    case: Case
    actions: NDArray[np.float32]  # [decisions, action size]
    overruled: NDArray[np.bool_]  # [decisions]: the shield changed the pilot's choice
    masked: NDArray[np.bool_]  # [decisions]: the shield forbade at least one order


def world_settings(pilot: Pilot, cases: Sequence[Case], changes: Mapping[str, float]) -> dict[str, float]:
    """Every setting of the world: the defaults, under the pilot's own, under the suite's, under the user's changes."""
    if any(case.behavior != pilot.behavior or case.parameters != cases[0].parameters for case in cases):
        raise InputError(f"The cases must share their parameters, and be for the {pilot.behavior} world.")
    check_parameters(pilot.behavior, changes)
    table = settings_table(pilot.behavior)
    defaults = {name: setting.default for name, setting in table.items()}
    settings = {**defaults, **pilot.settings, **cases[0].parameters, **changes}
    for name, value in pilot.settings.items():
        if settings[name] != value and (table[name].role == "fixed" or name in pilot.needs):
            raise InputError(f"{pilot.name} needs {name} = {value:g}, so it cannot run with {settings[name]:g}.")
    return {name: float(value) for name, value in settings.items()}


def run_episodes(
    pilot: Pilot, cases: Sequence[Case], settings: Mapping[str, float], collect: Callable[[Finished], Result]
) -> list[Result]:
    """What `collect` makes of each episode, in the order of the cases."""
    if not cases:
        raise InputError("There are no episodes to run.")
    results: dict[int, Result] = {}
    count = min(len(cases), pilot.worlds_at_once)
    parameters = world_settings(pilot, cases, settings)
    with Worlds(pilot.behavior, count, parameters, auto_reset=False, record=True) as worlds:
        pilot.prepare(worlds.spec)
        for number, finished in _sail(pilot, worlds, cases):
            results[number] = collect(finished)
    return [results[number] for number in range(len(cases))]


def start_case(worlds: Worlds, index: int, case: Case) -> None:
    worlds.start(index, case.seed, case.scenario.to_text() if case.scenario else None)


def _sail(pilot: Pilot, worlds: Worlds, cases: Sequence[Case]) -> Iterator[tuple[int, Finished]]:
    """A world takes the next case as soon as its own ends, so that the batch stays full."""
    waiting = iter(range(len(cases)))
    sailing: dict[int, int] = {}  # the case in each world that has one
    logs: list[list[Any]] = [[] for _ in range(worlds.count)]
    action_size = max(worlds.spec.continuous_actions, 1)
    actions = np.zeros((worlds.count, action_size), np.float32)

    def take_next(index: int) -> None:
        if (number := next(waiting, None)) is not None:
            start_case(worlds, index, cases[number])
            pilot.begin(cases[number].name)
            sailing[index], logs[index] = number, []

    for index in range(worlds.count):
        take_next(index)
    while sailing:
        running = np.fromiter(sailing, np.intp)
        decisions = pilot.decide(worlds, running)
        actions[running] = np.reshape(decisions.actions, (len(running), action_size))
        rows = np.empty((len(running), action_size + 2), np.float32)
        rows[:, :-2], rows[:, -2], rows[:, -1] = actions[running], decisions.overruled, ~worlds.mask[running].all(1)
        for index, row in zip(sailing, rows, strict=True):
            logs[index].append(row)
        worlds.step(actions)
        for index in running[worlds.ending[running] != 0].tolist():
            number, log = sailing.pop(index), np.array(logs[index])
            yield number, Finished(worlds, index, cases[number], log[:, :-2], log[:, -2] != 0, log[:, -1] != 0)
            take_next(index)
