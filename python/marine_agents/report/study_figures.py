"""A study's learning curves, and its figures with their intervals."""

import math
from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, MaxNLocator

from marine_agents.evaluation import Estimate
from marine_agents.report.palette import pilot_colour
from marine_agents.studies.bootstrap import curve_band
from marine_agents.studies.outcome import Outcome
from marine_agents.studies.plan import Arm

_COLUMNS = 3
_ROUND_STEPS = [1, 2, 5, 10]
_PANEL_INCHES = (2.7, 1.95)


def draw_curves(outcome: Outcome) -> Figure:
    """A row for each curve and a column for each condition; with no conditions, the curves side by side."""
    index = outcome.index
    conditions = list(dict.fromkeys(arm.condition for arm in index.arms))
    panels = [(curve, condition) for curve in index.curves for condition in conditions]
    figure, grid = _grid(len(panels), len(conditions) if len(conditions) > 1 else _COLUMNS, _PANEL_INCHES)
    colours = _colours(outcome)
    for number, ((curve, condition), axes) in enumerate(zip(panels, grid, strict=True)):
        for arm in index.arms:
            if arm.condition == condition:
                _draw_curve(axes, outcome, arm, curve, colours[arm.variant])
        if number % len(conditions):
            axes.sharey(grid[number - 1])
        else:
            axes.set_ylabel(curve.removeprefix("Environment/"))
        axes.set(xlabel="Steps", title=condition if number < len(conditions) else "")
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=_ROUND_STEPS))
        axes.set_xlim(left=0)
    for axes in grid:
        axes.autoscale(axis="y")
    figure.align_ylabels()
    lines = [Line2D([], [], color=colour) for colour in colours.values()]
    figure.legend(lines, list(colours), loc="outside lower center", ncols=min(len(lines), 2 * min(len(grid), 2)))
    return figure


def draw_intervals(outcome: Outcome, means: Mapping[tuple[Arm, str], Estimate | None]) -> Figure:
    """A dot for each seed, beside the mean and its interval."""
    arms, names = outcome.index.arms, outcome.index.figures
    figure, grid = _grid(len(names), _COLUMNS, (3.0, 0.75 + 0.24 * len(arms)))
    colours = _colours(outcome)
    for number, (name, axes) in enumerate(zip(names, grid, strict=True)):
        for row, arm in enumerate(arms):
            colour, values = colours[arm.variant], outcome.values(arm, name)
            axes.plot(values, np.full(len(values), row + 0.25), ".", color=colour, alpha=0.45, markersize=4)
            if (mean := means[arm, name]) is not None:
                axes.plot(mean.interval or (mean.value,) * 2, (row, row), color=colour, linewidth=1.6)
                axes.plot(mean.value, row, "o", color=colour, markersize=4)
        axes.set_yticks(range(len(arms)), [arm.name if number % _COLUMNS == 0 else "" for arm in arms])
        axes.set(title=name, ylim=(len(arms) - 0.4, -0.6))
        axes.xaxis.set_major_locator(MaxNLocator(4, steps=_ROUND_STEPS))
        if axes.get_xlim()[1] >= 10_000:
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    figure.supxlabel("Small dots are seeds, large dots their means, and bars 95% bootstrap intervals.", fontsize=7)
    return figure


def _grid(count: int, columns: int, inches: tuple[float, float]) -> tuple[Figure, list[Axes]]:
    columns = min(columns, count)
    rows = math.ceil(count / columns)
    figure = Figure(figsize=(columns * inches[0] + 0.6, rows * inches[1] + 0.35), layout="constrained")
    return figure, [figure.add_subplot(rows, columns, number + 1) for number in range(count)]


def _colours(outcome: Outcome) -> dict[str, str]:
    variants = dict.fromkeys(arm.variant for arm in outcome.index.arms)
    return {variant: pilot_colour(number) for number, variant in enumerate(variants)}


def _draw_curve(axes: Axes, outcome: Outcome, arm: Arm, curve: str, colour: str) -> None:
    points = outcome.curves[outcome.curves["variant"] == arm.name].dropna(subset=[curve]).sort_values("step")
    seeds = [(run["step"].to_numpy(), run[curve].to_numpy()) for _, run in points.groupby("seed")]
    if seeds:
        steps, mean, low, high = curve_band(seeds)
        axes.fill_between(steps, low, high, color=colour, alpha=0.2, linewidth=0)
        axes.plot(steps, mean, color=colour, marker="o" if len(steps) == 1 else "")
