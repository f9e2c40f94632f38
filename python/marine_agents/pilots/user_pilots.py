"""A user's own pilot, named as `module:object`."""

import importlib
import inspect
import math
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from marine_agents.errors import InputError
from marine_agents.pilots.baselines import FREE_STEERING
from marine_agents.pilots.pilot import Decisions, Indices, Pilot
from marine_agents.sim import Worlds, surface


class UserPilot(Pilot):
    """Wraps a function, an object with a `steer` method, or a class of such objects, which is made anew each episode.

    On the surface it takes a `Situation` and returns a course in degrees from north. Under water it takes the
    observation vector and returns the actions.
    """

    # Users keep state in globals and closures, which episodes run side by side would mix up.
    worlds_at_once = 1
    needs = ("shield",)

    def __init__(self, name: str, behavior: str, source: Any) -> None:
        super().__init__(name, behavior, FREE_STEERING if behavior == "Usv" else {})
        if not hasattr(source, "steer") and (inspect.isclass(source) or not callable(source)):
            raise InputError(f"{name} is neither a function nor a class with a `steer` method.")
        self._source = source
        self._steer: Callable[[Any], Any] = source
        self._place = name

    def begin(self, episode: str) -> None:
        self._place = f"{self.name}, in episode {episode}"
        with _blamed_on(self._place):
            steerer: Any = self._source() if inspect.isclass(self._source) else self._source
        self._steer = getattr(steerer, "steer", steerer)

    def decide(self, worlds: Worlds, running: Indices) -> Decisions:
        (index,) = running
        if self.behavior != "Usv":
            count = worlds.spec.continuous_actions
            return Decisions(np.clip(self._ask(worlds.vector[index].copy(), count, f"{count} actions"), -1, 1)[None])
        situation = surface.situation(worlds, index)
        (course_deg,) = self._ask(situation, 1, "a course in degrees")
        turn_deg = math.remainder(course_deg - situation.course_deg, 360)
        return Decisions(np.array([[turn_deg / self.settings["max_order_deg"]]]))

    def _ask(self, observation: Any, count: int, wanted: str) -> Any:
        with _blamed_on(self._place):
            answer = self._steer(observation)
        try:
            numbers = np.asarray(answer, np.float64).reshape(count)
        except (TypeError, ValueError):
            numbers = np.array([np.nan])
        if not np.isfinite(numbers).all():
            raise InputError(f"{self._place}: returned {answer!r:.80}. It must return {wanted}.")
        return numbers


def import_object(name: str) -> Any:
    """`module:object`, with the current folder searched first, or `path/to/file.py:object`."""
    module_name, _, attribute = name.rpartition(":")
    folder = Path.cwd()
    if module_name.endswith(".py"):
        file = Path(module_name)
        if not file.is_file():
            raise InputError(f"{name}: there is no file {file}.")
        folder, module_name = file.resolve().parent, file.stem
    else:
        file = folder / f"{module_name}.py"
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    with _blamed_on(name):
        found: Any = importlib.import_module(module_name)
    if file.is_file() and Path(getattr(found, "__file__", None) or "").resolve() != file.resolve():
        raise InputError(f"{name}: another module named {module_name} is already in use. Rename {file}.")
    for part in attribute.split("."):
        if not hasattr(found, part):
            raise InputError(f"{name}: {module_name} has no '{attribute}'.")
        found = getattr(found, part)
    return found


@contextmanager
def _blamed_on(place: str) -> Iterator[None]:
    """Reports a failure in the user's code by its innermost line."""
    try:
        yield
    except Exception as error:
        last = traceback.extract_tb(error.__traceback__)[-1]
        ours = last.filename == __file__ or "importlib" in last.filename
        line = "" if ours else f" ({last.filename}, line {last.lineno})"
        raise InputError(f"{place}: {type(error).__name__}: {error}{line}") from error
