"""A batch of worlds that step together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from marine_agents.errors import InputError
from marine_agents.machine import usable_cores
from marine_agents.sim import host
from marine_agents.sim.settings import Parameter, encode_parameters, settings_table

MAX_WORLDS = 8192
MAX_SEED = 2**63 - 1  # training episodes take the seeds above this


class Ending(IntEnum):
    RUNNING = 0
    TERMINATED = 1
    TRUNCATED = 2


@dataclass(frozen=True)
class WorldSpec:
    chart_pixels: int
    vector_size: int
    discrete_actions: int
    continuous_actions: int
    statistic_names: Sequence[str]

    def empty_observations(self, count: int) -> tuple[NDArray[np.uint8], NDArray[np.float32], NDArray[np.bool_]]:
        """Charts with their channels last, vectors, and masks in which True means allowed."""
        return (
            np.zeros((count, self.chart_pixels, self.chart_pixels, 3), np.uint8),
            np.zeros((count, self.vector_size), np.float32),
            np.zeros((count, self.discrete_actions), np.bool_),
        )


class Worlds:
    """`count` worlds of one behavior, `Usv` or `Auv`.

    The Sim writes into the arrays below at every step, so copy what you keep. Where `ending` is not zero,
    `final_chart`, `final_vector` and `statistics` describe the episode that ended. With `auto_reset`, `chart` and
    `vector` then already show the next episode; without it the world lies idle until `start` or `reset`.
    Each episode draws one of `scenarios`, which are texts in the scenario format, when any are given.
    Up to `threads` threads, by default one for each core, share a step of surface worlds. That changes no result.
    """

    def __init__(
        self,
        behavior: str,
        count: int,
        parameters: Mapping[str, Parameter] | None = None,
        seed: int = 0,
        scenarios: Sequence[str] = (),
        auto_reset: bool = True,
        record: bool = False,
        threads: int | None = None,
    ) -> None:
        if not 1 <= count <= MAX_WORLDS:
            raise InputError(f"The number of worlds must be from 1 to {MAX_WORLDS}, not {count}.")
        self.behavior, self.count = behavior, int(count)
        self.parameters = dict(parameters or {})
        created = host.ask(
            "create",
            behavior=behavior,
            count=self.count,
            parameters=encode_parameters(behavior, self.parameters),
            scenarios=list(scenarios),
            auto_reset=auto_reset,
            record=record,
            # An underwater step is too short to split.
            threads=(threads or usable_cores()) if behavior == "Usv" else 1,
        )
        self.handle: int = created["handle"]
        self.close = host.release_with(self, self.handle)
        self.spec = spec = WorldSpec(**created["spec"])
        self.chart, self.vector, self.mask = spec.empty_observations(count)
        self.reward = np.zeros(count, np.float32)
        self.ending = np.zeros(count, np.uint8)
        self.final_chart, self.final_vector = np.zeros_like(self.chart), np.zeros_like(self.vector)
        self.statistics = np.zeros((count, len(spec.statistic_names)), np.float64)
        self._actions = np.zeros((count, max(spec.continuous_actions, 1)), np.float32)
        outputs = ("chart", "vector", "mask", "reward", "ending", "final_chart", "final_vector", "statistics")
        # Held here too, so that the memory outlives a caller who assigns to one of the attributes.
        self._bound = {"actions": self._actions, **{name: getattr(self, name) for name in outputs}}
        self._call("bind", **self._bound)
        self.reset(seed)

    def __enter__(self) -> "Worlds":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def reset(self, seed: int | None = None) -> None:
        """Starts every world on its next training episode, or on the first of a new seed."""
        self._call("reset", seed=None if seed is None else _checked_seed(seed))

    def start(self, index: int, seed: int, scenario: str | None = None) -> None:
        """Starts one world on the episode that `seed` names. Training never meets that episode."""
        self._call("start", index=self.checked_index(index), seed=_checked_seed(seed), scenario=scenario)

    def step(self, actions: ArrayLike) -> None:
        """Takes an index for each world, or a row of continuous actions in -1..1."""
        self._actions[:] = np.reshape(actions, self._actions.shape)
        low, high = self._actions.min(), self._actions.max()
        if self.spec.discrete_actions and not 0 <= low <= high < self.spec.discrete_actions:
            raise InputError(f"An action must be from 0 to {self.spec.discrete_actions - 1}; got {low:g} to {high:g}.")
        if not low <= high:
            raise InputError("An action is NaN.")
        host.step(self.handle)

    def heuristic(self) -> NDArray[Any]:
        """The actions of the Sim's own pilot, which the setting `heuristic` chooses."""
        self._call("heuristic")
        return self._actions[:, 0].astype(np.int64) if self.spec.discrete_actions else self._actions.copy()

    def set_parameters(self, parameters: Mapping[str, Parameter]) -> None:
        """Changes the named settings from each world's next episode."""
        merged = {**self.parameters, **parameters}
        encoded = encode_parameters(self.behavior, merged)
        for name, setting in settings_table(self.behavior).items():
            before, after = (values.get(name, setting.default) for values in (self.parameters, merged))
            if setting.role == "fixed" and before != after:
                raise InputError(f"{name} shapes the observations or actions, so it cannot change during a run.")
        self._call("set_parameters", parameters=encoded)
        self.parameters = merged

    def save_state(self) -> bytes:
        return bytes(self._call("save_state"))

    def load_state(self, state: bytes) -> None:
        """Puts each world back where it was, in a batch of the same size and scenarios."""
        self._call("load_state", state=np.frombuffer(state, np.uint8))

    def recording(self, index: int) -> NDArray[np.float64]:
        """The true state at the episode's start and after each step. Needs `record=True`."""
        values = np.frombuffer(self._call("recording", index=self.checked_index(index)))
        if not values[0]:
            raise InputError("These worlds keep no recording. Create them with record=True.")
        return values[1:].reshape(int(values[0]), -1)

    def checked_index(self, index: int) -> int:
        return range(self.count)[index]

    def _call(self, method: str, **arguments: Any) -> bytearray:
        return host.call(method, handle=self.handle, **arguments)


def _checked_seed(seed: int) -> int:
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"A seed must be from 0 to {MAX_SEED}, not {seed}.")
    return int(seed)
