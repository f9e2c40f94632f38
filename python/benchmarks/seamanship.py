"""Evaluates `pretrained` beside every baseline, and writes the tables and pictures in results/reference/."""

import argparse
import multiprocessing
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from marine_agents import report
from marine_agents.evaluation import Evaluation
from marine_agents.evaluation.outputs import summary_json
from marine_agents.evaluation.surface import evaluate
from marine_agents.files import write_text
from marine_agents.pilots import load_pilot
from marine_agents.report.palette import pilot_colour
from marine_agents.report.style import paper_style, save_figure
from marine_agents.scenarios import load_cases
from marine_agents.tables import write_table

UNSHIELDED = "pretrained, no shield"
PILOTS = ("pretrained", UNSHIELDED, "lookahead", "vo", "apf", "straight")
UNKNOWN_WATER = {"uav_noise_cells": 0.3, "uav_miss_rate": 0.2, "current_share": 0.2, "erratic_share": 0.5}
STRESSES = {"obship_count": (5, 10, 20, 30, 50), "uav_noise_cells": (0, 0.25, 0.5, 1, 2)}
STRESS_EPISODES = 300
COLUMNS = {
    "arrival_rate": ("Arrived", ".2%"),
    "collision_rate": ("Collided or grounded", ".2%"),
    "kept_distance_rate": ("Kept the distance", ".1%"),
    "compliance_rate": ("Compliant", ".1%"),
    "unexcused_compliance_rate": ("With no excuse", ".1%"),
    "early_and_substantial_rate": ("Early and substantial", ".1%"),
    "path_ratio": ("Path ratio", ".3f"),
    "shield_rate": ("Shield acted", ".1%"),
}
_RESULTS = Path(__file__).resolve().parents[2] / "results" / "reference"


@dataclass(frozen=True)
class Trial:
    title: str
    source: str
    pilot: str
    episodes: int | None = None
    changes: Mapping[str, float] = field(default_factory=dict)

    def evaluate(self) -> Evaluation:
        name, shield = ("pretrained", {"shield": 0.0}) if self.pilot == UNSHIELDED else (self.pilot, {})
        cases = load_cases(self.source, episodes=self.episodes)
        return evaluate(load_pilot(name), self.title, cases, {**self.changes, **shield})

    def row(self) -> dict[str, Any]:
        summary = summary_json(self.evaluate().summary)
        row = {"suite": self.title, "pilot": self.pilot, **{name: summary[name] for name in ("episodes", "encounters")}}
        for name in COLUMNS:
            low, high = summary["intervals"][name] or (None, None)
            row |= {name: summary[name], f"{name}_low": low, f"{name}_high": high}
        return row


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.seamanship", description=__doc__)
    parser.add_argument("--dnv", metavar="FOLDER", help="DNV's 55 baseline traffic situations")
    parser.add_argument("--out", type=Path, default=_RESULTS, metavar="DIR", help="default: results/reference")
    arguments = parser.parse_args()
    stresses = list(_stresses())
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        suites = pd.DataFrame(pool.map(Trial.row, _suites(arguments.dnv)))
        stress = pd.DataFrame(pool.map(Trial.row, stresses))
    stress.insert(1, "level", [trial.changes[trial.title] for trial in stresses])
    write_table(arguments.out / "suites.csv", suites.round(5))
    write_table(arguments.out / "stress.csv", stress.rename(columns={"suite": "setting"}).round(5))
    write_text(arguments.out / "suites.md", _markdown(suites))
    with paper_style():
        save_figure(_stress_figure(stress), arguments.out / "stress.png")
    report.write_plot([Trial("imazu", "imazu", "pretrained").evaluate()], arguments.out / "imazu.png")
    report.write_replay([Trial("crowded", "crowded", "pretrained", 100).evaluate()], arguments.out / "replay.gif")
    print(f"Wrote {arguments.out}.")


def _suites(dnv: str | None) -> Iterator[Trial]:
    for pilot in PILOTS:
        yield Trial("crowded", "crowded", pilot, 10_000)
        yield Trial("crowded, unknown water", "crowded", pilot, 2_000, UNKNOWN_WATER)
        yield Trial("imazu", "imazu", pilot)
        yield Trial("around-the-clock", "around-the-clock", pilot)
        if dnv:
            yield Trial("DNV's situations", dnv, pilot)


def _stresses() -> Iterator[Trial]:
    for setting, levels in STRESSES.items():
        for pilot in PILOTS[:-1]:
            for level in levels:
                yield Trial(setting, "crowded", pilot, STRESS_EPISODES, {setting: level})


def _markdown(suites: pd.DataFrame) -> str:
    lines = ["# Surface pilots", "", "[docs/results.md](../../docs/results.md) gives the method."]
    header = ["Pilot", "Encounters", *(label for label, _ in COLUMNS.values())]
    for title, rows in suites.groupby("suite", sort=False):
        table = [header, ["---"] * len(header)]
        for row in rows.to_dict("records"):
            figures = ("-" if pd.isna(row[name]) else format(row[name], style) for name, (_, style) in COLUMNS.items())
            table.append([row["pilot"], f"{row['encounters']:,}", *figures])
        lines += ["", f"## {title}: {rows['episodes'].iloc[0]:,} episodes", ""]
        lines += [f"| {' | '.join(cells)} |" for cells in table]
    return "\n".join(lines) + "\n"


def _stress_figure(stress: pd.DataFrame) -> Figure:
    shown = ("arrival_rate", "collision_rate", "compliance_rate")
    figure = Figure(figsize=(8.4, 4.8), layout="constrained")
    grid: Any = figure.subplots(len(STRESSES), len(shown))
    for row, (setting, rows) in zip(grid, stress.groupby("suite", sort=False), strict=True):
        for axes, name in zip(row, shown, strict=True):
            for number, (pilot, points) in enumerate(rows.groupby("pilot", sort=False)):
                value, low, high = (100 * points[name + end] for end in ("", "_low", "_high"))
                axes.plot(points["level"], value, marker=".", color=pilot_colour(number), label=pilot)
                axes.fill_between(points["level"], low, high, color=pilot_colour(number), alpha=0.12, linewidth=0)
            axes.set(xlabel=setting, ylabel=f"{COLUMNS[name][0]} (%)")
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=len(PILOTS))
    return figure


if __name__ == "__main__":
    main()
