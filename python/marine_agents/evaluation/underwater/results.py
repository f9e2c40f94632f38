"""Runs a pilot through an underwater suite, and holds what was found."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from marine_agents.errors import InputError
from marine_agents.evaluation import estimates
from marine_agents.evaluation.estimates import Estimate
from marine_agents.evaluation.runner import Finished, run_episodes, world_settings
from marine_agents.evaluation.underwater.metrics import APPROACH_S, AXES, Array, Dive, step_metrics, tracking_metrics
from marine_agents.pilots import Pilot
from marine_agents.scenarios import Case
from marine_agents.scenarios.underwater import STEP_MOTION

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class UnderwaterEvaluation:
    pilot: str
    scenario: str
    settings: Mapping[str, float]
    dives: Sequence[Dive]

    @property
    def is_step(self) -> bool:
        return self.settings["target_motion"] == STEP_MOTION

    @cached_property
    def metrics(self) -> dict[str, Array]:
        """Each figure as [episodes, axes]."""
        each = [(step_metrics if self.is_step else tracking_metrics)(dive) for dive in self.dives]
        return {name: np.array([figures[name] for figures in each]) for name in each[0]}

    @cached_property
    def summary(self) -> dict[str, dict[str, Estimate]]:
        """Each figure's mean over the episodes, for each axis."""
        return {name: dict(zip(AXES, map(_mean, values.T), strict=True)) for name, values in self.metrics.items()}

    def to_json(self) -> dict[str, Any]:
        """null stands for a figure that an axis lacks, and for the adjustment time of one that never settles."""
        means = {name: _by_axis([e.value for e in axes.values()]) for name, axes in self.summary.items()}
        intervals = {name: {axis: e.interval for axis, e in axes.items()} for name, axes in self.summary.items()}
        return {
            "summary": {"episodes": len(self.dives), **means, "intervals": intervals},
            "episodes": [
                {"name": dive.name, "seed": dive.seed, **{name: _by_axis(v[i]) for name, v in self.metrics.items()}}
                for i, dive in enumerate(self.dives)
            ],
        }

    def tracks(self) -> "pd.DataFrame":
        import pandas as pd

        rows = np.vstack([np.column_stack([dive.time_s, dive.position_m, dive.target_m]) for dive in self.dives])
        frame = pd.DataFrame(rows, columns=["time_s", "x_m", "y_m", "z_m", "target_x_m", "target_y_m", "target_z_m"])
        frame.insert(0, "episode", np.repeat([d.name for d in self.dives], [len(d.time_s) for d in self.dives]))
        return frame.round({"time_s": 6})

    def tables(self) -> dict[str, "pd.DataFrame"]:
        import pandas as pd

        columns = {
            f"{axis}_{name}": values[:, index]
            for name, values in self.metrics.items()
            for index, axis in enumerate(AXES)
        }
        names = {"episode": [dive.name for dive in self.dives], "seed": [dive.seed for dive in self.dives]}
        return {"episodes": pd.DataFrame({**names, **columns})}


def evaluate(
    pilot: Pilot, scenario_name: str, cases: Sequence[Case], settings: Mapping[str, float] | None = None
) -> UnderwaterEvaluation:
    settings = world_settings(pilot, cases, settings or {})
    if settings["target_motion"] != STEP_MOTION and round(settings["episode_s"], 1) <= APPROACH_S:
        raise InputError(f"Tracking is measured after the first {APPROACH_S:g} s. Make episode_s longer than that.")
    return UnderwaterEvaluation(pilot.name, scenario_name, settings, run_episodes(pilot, cases, settings, _dive))


def _dive(finished: Finished) -> Dive:
    return Dive.from_recording(finished.case.name, finished.case.seed, finished.worlds.recording(finished.index))


def _mean(values: Array) -> Estimate:
    estimate = estimates.mean(values.tolist()) if np.isfinite(values).all() else None
    return estimate or Estimate(float(values.mean()), None, len(values))


def _by_axis(values: Array | list[float]) -> dict[str, float | None]:
    return {axis: float(value) if math.isfinite(value) else None for axis, value in zip(AXES, values, strict=True)}
