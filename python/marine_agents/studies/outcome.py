"""A study's outcome as the three small files worth committing. Every figure is drawn from these alone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from pydantic import BaseModel, Field

from marine_agents.errors import InputError
from marine_agents.evaluation.results import Floats
from marine_agents.files import write_text
from marine_agents.runs import RETURN_CURVE
from marine_agents.scenarios.validation import naming, read_json
from marine_agents.studies.jobs import Job, RunResult
from marine_agents.studies.plan import Arm, arms
from marine_agents.studies.store import Store
from marine_agents.studies.study_file import FORMAT_VERSION, Milestone, Study, refuse_other_version
from marine_agents.tables import Column, read_table, write_table

INDEX_NAME, RUNS_NAME, CURVES_NAME = "study.json", "runs.csv", "curves.csv"
MAX_CURVE_POINTS = 200
_MEANS = {  # of a curve, over this last share of training
    "mean_return": (RETURN_CURVE, 1),
    "final_return": (RETURN_CURVE, 0.1),
    "final_return_variance": (f"{RETURN_CURVE} Variance", 0.1),
}
_HEADLINES = (
    *("_return", ".arrival_rate", ".collision_rate", ".compliance_rate"),
    *(f".{figure}.{axis}" for figure in ("adjustment_time_s", "mean_error_m") for axis in ("sway", "heave")),
)
_KEYS = [Column("variant", "text"), Column("seed")]


class Index(BaseModel):
    """What the tables cannot say of themselves."""

    version: int = FORMAT_VERSION
    title: str
    arms: list[Arm] = Field(min_length=1)
    seeds: list[int]
    curves: list[str]
    figures: list[str]  # the columns of runs.csv to show
    study: Study


@dataclass(frozen=True)
class Outcome:
    index: Index
    runs: pd.DataFrame  # variant, seed, and the figures
    curves: pd.DataFrame  # variant, seed, step, and the curves

    def values(self, arm: Arm, figure: str) -> Floats:
        return self.runs.loc[self.runs["variant"] == arm.name, figure].to_numpy(float)

    def baseline(self, arm: Arm) -> Arm:
        """The first variant under the same condition."""
        return next(other for other in self.index.arms if other.condition == arm.condition)


def refuse_losing_outcome(store: Store, force: bool) -> None:
    """Tables that came with a clone have no runs/ behind them, so they could not be made again."""
    path = store.folder / RUNS_NAME
    if force or not path.exists():
        return
    if not all(store.has(variant, int(seed)) for variant, seed in read_table(path, _KEYS).itertuples(index=False)):
        raise InputError(
            f"{path} has results whose runs are not in {store.folder / 'runs'}. "
            "Choose another --results-dir, or pass --force to replace them."
        )


def write_outcome(study: Study, jobs: Sequence[Job], store: Store) -> list[str] | None:
    """Returns the figures and curves that the study names but no run has, or None if no run has finished."""
    order = {arm.name: place for place, arm in enumerate(arms(study))}
    rows, curves, logged = [], [], set()
    for job in sorted(jobs, key=lambda job: order[job.variant]):
        if (result := store.result(job)) is not None:
            key = {"variant": job.variant, "seed": job.seed}
            rows.append({**key, **_learning(study, result), **result.figures})
            curves += [{**key, **point} for point in _curve_rows(study, result)]
            logged |= set(result.curves)
    if not rows:
        return None
    runs = pd.DataFrame(rows)
    wanted = study.figures or [name for name in runs.columns[2:] if _is_shown_by_default(study, name)]
    figures = [name for name in wanted if name in runs.columns[2:]]
    index = Index(
        title=study.title or store.folder.name,
        arms=list(arms(study)),
        seeds=study.seeds,
        curves=[name for name in study.curves if name in logged],
        figures=figures,
        study=study,
    )
    write_table(store.folder / RUNS_NAME, runs)
    write_table(store.folder / CURVES_NAME, pd.DataFrame(curves, columns=["variant", "seed", "step", *index.curves]))
    write_text(store.folder / INDEX_NAME, index.model_dump_json(indent=2) + "\n")
    named_curves = {*study.curves, *(milestone.curve for milestone in study.milestones.values())}
    return sorted(({*wanted} - {*figures}) | (named_curves - logged))


def read_outcome(folder: Path) -> Outcome:
    content = read_json(folder / INDEX_NAME, limit_mib=16)
    with naming(folder / INDEX_NAME):
        refuse_other_version(content)
        index = Index.model_validate(content)
    runs = read_table(folder / RUNS_NAME, [*_KEYS, *(Column(name, may_be_empty=True) for name in index.figures)])
    if (repeated := runs.index[runs.duplicated(["variant", "seed"])]).size:
        raise InputError(f"{folder / RUNS_NAME}, row {repeated[0]}: this variant and seed stand twice. Keep one.")
    columns = [*_KEYS, Column("step"), *(Column(name, may_be_empty=True) for name in index.curves)]
    curves = read_table(folder / CURVES_NAME, columns) if index.curves else pd.DataFrame()
    for name, table in ((RUNS_NAME, runs), (CURVES_NAME, curves)):
        if unknown := {*table.get("variant", ())} - {arm.name for arm in index.arms}:
            raise InputError(f"{folder / name}: {INDEX_NAME} names no variant '{min(unknown)}'. Correct the name.")
    return Outcome(index, runs, curves)


def outcome_folders(place: Path) -> list[Path]:
    """The folder of one study, or those of all the studies in it."""
    found = [path.parent for pattern in (INDEX_NAME, f"*/{INDEX_NAME}") for path in sorted(place.glob(pattern))]
    if not found:
        raise InputError(f"{place} holds no {INDEX_NAME}. Name a study that has been run, or its folder of results.")
    return found


def _is_shown_by_default(study: Study, name: str) -> bool:
    return name in study.milestones or name.endswith(_HEADLINES)


def _learning(study: Study, result: RunResult) -> dict[str, float]:
    figures = {name: reached_at(each, result.curves.get(each.curve, [])) for name, each in study.milestones.items()}
    for name, (curve, share) in _MEANS.items():
        if values := [value for _, value in result.curves.get(curve, [])]:
            figures[name] = float(np.mean(values[-math.ceil(len(values) * share) :]))
    return figures


def reached_at(milestone: Milestone, curve: Sequence[tuple[int, float]]) -> float:
    """NaN if it never is."""
    step = math.nan
    for at, value in curve:
        if value > milestone.above and math.isnan(step):
            step = at
        elif milestone.stays and not value > milestone.above:
            step = math.nan
    return step


def _curve_rows(study: Study, result: RunResult) -> list[dict[str, float]]:
    """A long curve is averaged over equal stretches, to keep the table small."""
    table = pd.DataFrame({name: dict(result.curves[name]) for name in study.curves if name in result.curves})
    table = table.sort_index()
    stretches = table.groupby(np.arange(len(table)) // max(1, math.ceil(len(table) / MAX_CURVE_POINTS)))
    return [
        {"step": stretch.index[-1], **{name: float(f"{value:.5g}") for name, value in stretch.mean().items()}}
        for _, stretch in stretches
    ]
