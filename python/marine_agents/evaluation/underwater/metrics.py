"""The figures of one episode. Each is an array of three: surge, sway and heave."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

AXES = ("surge", "sway", "heave")
BAND = 0.02  # of the step
STEADY_S = 2.0  # the end of a step response, over which it should be at rest
APPROACH_S = 5.0  # the start of a tracking episode, which is left out
_ROUNDING_S = 1e-6


@dataclass(frozen=True)
class Dive:
    """One episode: a row at its start and after each step."""

    name: str
    seed: int
    time_s: Array
    position_m: Array
    target_m: Array
    actions: Array  # a row for each step, so one fewer

    @classmethod
    def from_recording(cls, name: str, seed: int, rows: Array) -> "Dive":
        return cls(name, seed, rows[:, 0], rows[:, 1:4], rows[:, 4:7], rows[1:, 7:10])

    @property
    def error_m(self) -> Array:
        return self.target_m - self.position_m


def step_metrics(dive: Dive) -> dict[str, Array]:
    """An axis with no step has no adjustment time or overshoot (NaN). One that never settles takes for ever."""
    error = dive.error_m
    steady = dive.time_s[1:] > dive.time_s[-1] - STEADY_S + _ROUNDING_S
    past_target = np.maximum((-np.sign(error[0]) * error).max(axis=0), 0) + 0.0
    return {
        "adjustment_time_s": np.array([adjustment_time(dive.time_s, axis) for axis in error.T]),
        "steady_state_error_m": np.abs(error[1:][steady]).mean(axis=0),
        "overshoot_m": np.where(error[0] == 0, np.nan, past_target),
        "max_error_m": np.abs(error).max(axis=0),
        **_thrust(dive, steady),
    }


def tracking_metrics(dive: Dive) -> dict[str, Array]:
    counted = dive.time_s[1:] > APPROACH_S + _ROUNDING_S
    error = np.abs(dive.error_m[1:][counted])
    return {
        "mean_error_m": error.mean(axis=0),
        "error_variance_m2": error.var(axis=0),
        "max_error_m": error.max(axis=0),
        **_thrust(dive, counted),
    }


def adjustment_time(time_s: Array, error: Array) -> float:
    """When the error last enters the band, interpolated between samples."""
    if error[0] == 0:
        return np.nan
    band = BAND * abs(error[0])
    last = np.flatnonzero(np.abs(error) > band)[-1]
    if last == len(error) - 1:
        return np.inf
    share = (error[last] - np.sign(error[last]) * band) / (error[last] - error[last + 1])
    return float(time_s[last] + share * (time_s[last + 1] - time_s[last]))


def _thrust(dive: Dive, counted: NDArray[np.bool_]) -> dict[str, Array]:
    """A pilot can hold still while its thrust swings between the limits: that is an activity of 2."""
    changes = np.abs(np.diff(dive.actions, axis=0, prepend=dive.actions[:1]))
    return {
        "thrust_rms": np.sqrt(np.square(dive.actions[counted]).mean(axis=0)),
        "thrust_activity": changes[counted].mean(axis=0),
    }
