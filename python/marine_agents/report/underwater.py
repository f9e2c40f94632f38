"""The AUV's report and plot."""

from collections.abc import Sequence
from pathlib import Path

from marine_agents.evaluation.underwater import UnderwaterEvaluation, comparison_table
from marine_agents.evaluation.underwater.metrics import APPROACH_S, BAND, STEADY_S
from marine_agents.report.page import Section, figure, paragraph, table, write_page
from marine_agents.report.style import paper_style, save_figure
from marine_agents.report.underwater_plots import overview

_STEP_METHOD = (
    f"Adjustment time is when the error last enters {BAND:.0%} of the step. "
    f"Steady-state error and thrust activity are means over the last {STEADY_S:g} s."
)
_TRACKING_METHOD = f"The figures are of the absolute error, and leave out the first {APPROACH_S:g} s."
_METHOD = (
    "Thrust activity is the mean change in thrust from one step to the next, as a share of its limit. "
    "Each figure is a mean over the episodes, with its 95% interval where they differ."
)


def write_plot(evaluations: Sequence[UnderwaterEvaluation], path: Path) -> None:
    with paper_style():
        save_figure(overview(evaluations), path)


def write_report(evaluations: Sequence[UnderwaterEvaluation], path: Path) -> None:
    first, pilots = evaluations[0], [evaluation.pilot for evaluation in evaluations]
    with paper_style():
        picture = figure(overview(evaluations), "The 3-D track, then position, error and thrust on each axis")
    summary = table(["", *pilots], [[label, *cells] for label, cells in comparison_table(evaluations).items()])
    settings = [[name, *(f"{each.settings[name]:g}" for each in evaluations)] for name in first.settings]
    write_page(
        path,
        title=f"AUV on {first.scenario}",
        subtitle=", ".join(pilots),
        sections=[
            Section("Summary", summary, paragraph(f"{_STEP_METHOD if first.is_step else _TRACKING_METHOD} {_METHOD}")),
            Section("Step response" if first.is_step else "First episode", picture),
            Section("Settings", table(["", *pilots], settings)),
        ],
    )
