"""Surface evaluations as JSON documents and as tables."""

from collections.abc import Mapping
from dataclasses import fields
from typing import TYPE_CHECKING, Any

import numpy as np

from marine_agents.evaluation.estimates import Estimate
from marine_agents.evaluation.results import RULES, Encounter, Episode
from marine_agents.evaluation.summary import Evaluation, Summary

if TYPE_CHECKING:
    import pandas as pd

_STATE_COLUMNS = ("north_m", "east_m", "heading_deg", "speed_mps")
# These keep their type where every cell is empty, so that two pilots' tables can be joined.
_OPTIONAL_COLUMNS = {
    **dict.fromkeys(("low", "high", "min_distance_m", "path_ratio", "release_time_s", "first_action_time_s"), "float"),
    **dict.fromkeys(("count", "shield_actions"), "Int64"),
    "early_and_substantial": "boolean",
}
_ENCOUNTER_FIELDS = [field.name for field in fields(Encounter) if field.name != "rule_scores"]


def to_json(evaluation: Evaluation) -> dict[str, Any]:
    return {
        "summary": summary_json(evaluation.summary),
        "episodes": [
            {**_episode_row(episode), "encounters": [_encounter_row(episode, each) for each in episode.encounters]}
            for episode in evaluation.episodes
        ],
    }


def summary_json(summary: Summary) -> dict[str, Any]:
    """Each figure is a plain number, with its 95% interval under the same name in `intervals`."""
    counts = {name: value for name, value in vars(summary).items() if name not in ("compliance_by_type", "rule_scores")}
    estimates = _estimates(summary)
    return {
        **counts,
        **{name: estimate and estimate.value for name, estimate in estimates.items()},
        "intervals": {name: estimate and estimate.interval for name, estimate in estimates.items()},
    }


def tables(evaluation: Evaluation) -> "dict[str, pd.DataFrame]":
    import pandas as pd

    summary = evaluation.summary
    figures: list[tuple[Any, ...]] = [
        (name, value, None, None, None) for name, value in vars(summary).items() if isinstance(value, int)
    ]
    figures += [
        (name, estimate.value, *(estimate.interval or (None, None)), estimate.count)
        for name, estimate in _estimates(summary).items()
        if estimate
    ]
    encounters = [
        {"episode": episode.name, **_encounter_row(episode, encounter)}
        for episode in evaluation.episodes
        for encounter in episode.encounters
    ]
    encounter_columns = ["episode", "ship_name", *_ENCOUNTER_FIELDS, *(f"rule_{rule}_score" for rule in RULES)]
    for row in encounters:
        row["failed_clauses"] = " ".join(row["failed_clauses"])
    frames = {
        "summary": pd.DataFrame(figures, columns=["figure", "value", "low", "high", "count"]),
        "episodes": pd.DataFrame([_episode_row(episode) for episode in evaluation.episodes]),
        "encounters": pd.DataFrame(encounters, columns=encounter_columns),
    }
    return {
        name: frame.astype({column: kind for column, kind in _OPTIONAL_COLUMNS.items() if column in frame})
        for name, frame in frames.items()
    }


def tracks(evaluation: Evaluation) -> "pd.DataFrame":
    """A row for each ship at each time at which she is present."""
    import pandas as pd

    episodes = evaluation.episodes
    present = [~np.isnan(episode.ships[..., 0]) for episode in episodes]
    sizes = [int(flags.sum()) for flags in present]
    ends = np.cumsum(sizes)
    time_s, ship = np.empty(ends[-1]), np.empty(ends[-1], np.int16)
    states = np.empty((4, ends[-1]), episodes[0].ships.dtype)
    for episode, flags, size, end in zip(episodes, present, sizes, ends, strict=True):
        rows = slice(end - size, end)
        times, ship[rows] = np.nonzero(flags)
        time_s[rows], states[:, rows] = episode.time_s[times], episode.ships[flags].T
    numbers = np.repeat(np.arange(len(episodes), dtype=np.int32), sizes)
    names = pd.Categorical.from_codes(numbers, [episode.name for episode in episodes])
    columns = {"episode": names, "time_s": time_s, "ship": ship, **dict(zip(_STATE_COLUMNS, states, strict=True))}
    return pd.DataFrame(columns, copy=False)


def _estimates(summary: Summary) -> Mapping[str, Estimate | None]:
    return {
        **{name: value for name, value in vars(summary).items() if value is None or isinstance(value, Estimate)},
        **{f"compliance_rate_{kind}": rate for kind, rate in summary.compliance_by_type.items()},
        **{f"rule_{rule}_score": score for rule, score in summary.rule_scores.items()},
    }


def _episode_row(episode: Episode) -> dict[str, Any]:
    return {
        "name": episode.name,
        "seed": episode.seed,
        "vessel": episode.vessel,
        "outcome": episode.outcome,
        "safe_distance_m": episode.layout.safe_distance_m,
        "min_distance_m": episode.min_distance_m,
        "kept_distance": episode.kept_distance,
        "duration_s": episode.duration_s,
        "distance_sailed_m": episode.distance_sailed_m,
        "path_ratio": episode.path_ratio,
        "rudder_use": episode.rudder_use,
        "shield_actions": None if episode.shield_acted is None else int(episode.shield_acted.sum()),
    }


def _encounter_row(episode: Episode, encounter: Encounter) -> dict[str, Any]:
    return {
        **{name: getattr(encounter, name) for name in _ENCOUNTER_FIELDS},
        "ship_name": episode.layout.ship_names[encounter.ship],
        **{f"rule_{rule}_score": score for rule, score in encounter.rule_scores.items()},
    }
