"""A study's tables and page, from its stored outcome."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from marine_agents.evaluation import Estimate
from marine_agents.files import write_text
from marine_agents.report.study_figures import draw_curves, draw_intervals
from marine_agents.report.style import paper_style, save_figure
from marine_agents.studies.bootstrap import MIN_SEEDS, seed_difference, seed_mean
from marine_agents.studies.outcome import Outcome, read_outcome
from marine_agents.studies.plan import Arm
from marine_agents.tables import write_table

PAGE_NAME = "summary.md"

_Estimates = dict[tuple[Arm, str], Estimate | None]


def write_study(folder: Path) -> Path:
    outcome = read_outcome(folder)
    index = outcome.index
    means = {(arm, name): seed_mean(outcome.values(arm, name)) for arm in index.arms for name in index.figures}
    differences = {
        (arm, name): seed_difference(outcome.values(arm, name), outcome.values(outcome.baseline(arm), name))
        for arm, name in means
        if arm != outcome.baseline(arm)
    }
    write_table(folder / "summary.csv", _summary(outcome, means, differences))
    pictures = [name for name, wanted in (("curves", index.curves), ("intervals", index.figures)) if wanted]
    with paper_style():
        for name in pictures:
            figure = draw_curves(outcome) if name == "curves" else draw_intervals(outcome, means)
            for suffix in ("png", "pdf"):
                save_figure(figure, folder / f"{name}.{suffix}")
    write_text(folder / PAGE_NAME, _page(outcome, means, differences, pictures))
    return folder / PAGE_NAME


def _summary(outcome: Outcome, means: _Estimates, differences: _Estimates) -> dict[str, list[object]]:
    def numbers(estimate: Estimate | None) -> tuple[float, ...]:
        return (np.nan,) * 3 if estimate is None else (estimate.value, *(estimate.interval or (np.nan,) * 2))

    header = ["variant", "figure", "seeds", "mean", "low", "high"]
    header += ["baseline", "difference", "difference_low", "difference_high"]
    rows = [
        (
            *(arm.name, name, mean.count if mean else 0, *numbers(mean)),
            *(outcome.baseline(arm).name, *numbers(differences.get((arm, name)))),
        )
        for (arm, name), mean in means.items()
    ]
    return {name: [row[column] for row in rows] for column, name in enumerate(header)}


def _page(outcome: Outcome, means: _Estimates, differences: _Estimates, pictures: Sequence[str]) -> str:
    index = outcome.index

    def cell(estimate: Estimate | None, marks: bool) -> str:
        if estimate is None:
            return "-"
        text = _number(estimate.value)
        if estimate.interval is not None:
            low, high = estimate.interval
            text += f" ({_number(low)} to {_number(high)})"
            text = f"**{text}**" if marks and not low <= 0 <= high else text
        return text if estimate.count == len(index.seeds) else f"{text}, {estimate.count} of {len(index.seeds)} seeds"

    def table(estimates: _Estimates, label: Callable[[Arm], str], marks: bool) -> str:
        rows = [
            [_plain(label(arm)), *(cell(estimates[arm, name], marks) for name in index.figures)]
            for arm in dict.fromkeys(arm for arm, _ in estimates)
        ]
        return _table([["Variant", *map(_plain, index.figures)], ["---"] * (len(index.figures) + 1), *rows])

    parts = [
        f"# {_plain(index.title)}",
        f"{len(outcome.runs):,} of {len(index.arms) * len(index.seeds):,} runs have finished. Each cell is a mean over "
        f"seeds with, from {MIN_SEEDS} seeds up, its 95% bootstrap interval, as are the curves and their bands. "
        "A seed that lacks a figure, such as a milestone that it never reached, "
        "is left out of that mean, and the cell says so. `marine sweep --redraw` writes this page.",
        table(means, lambda arm: arm.name, marks=False),
    ]
    if differences:
        parts += [
            "## Differences",
            "Bold where the interval leaves out zero. No allowance is made for the number of comparisons.",
            table(differences, lambda arm: f"{arm.name} less {outcome.baseline(arm).name}", marks=True),
        ]
    return "\n\n".join([*parts, "## Figures", *(f"![{name}]({name}.png)" for name in pictures)]) + "\n"


def _table(rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1_000 else f"{value:.3g}"


def _plain(text: str) -> str:
    """Users' text stays text in Markdown."""
    return re.sub(r"[\\`*\[\]<>|&#!~$]|\b_|_\b", r"\\\g<0>", " ".join(text.split()))
