"""Figures of the AUV's first episode, with a line for each pilot. Draw them inside `paper_style()`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure, FigureBase

from marine_agents.evaluation.underwater import AXES, UnderwaterEvaluation
from marine_agents.evaluation.underwater.metrics import BAND
from marine_agents.report.palette import INK, pilot_colour

WIDTH_IN = 7.2
RESPONSE_HEIGHT_IN = 4.6
TRACK_HEIGHT_IN = 3.8
CLOSE_UP_M = 0.05
_TARGET: dict[str, Any] = {"color": INK, "linestyle": "--", "linewidth": 0.8}


def overview(evaluations: Sequence[UnderwaterEvaluation]) -> Figure:
    """The 3-D track above the response on each axis."""
    figure = Figure(figsize=(WIDTH_IN, TRACK_HEIGHT_IN + RESPONSE_HEIGHT_IN), layout="constrained")
    track, response = figure.subfigures(2, 1, height_ratios=(TRACK_HEIGHT_IN, RESPONSE_HEIGHT_IN))
    _draw_track(track, evaluations)
    _draw_response(response, evaluations)
    return figure


def _draw_track(figure: FigureBase, evaluations: Sequence[UnderwaterEvaluation]) -> None:
    axes: Any = figure.add_subplot(projection="3d")
    first = evaluations[0].dives[0]
    lines = [axes.plot(*each.dives[0].position_m.T, color=pilot_colour(i))[0] for i, each in enumerate(evaluations)]
    lines += axes.plot(*first.target_m.T, **_TARGET)
    axes.scatter(*first.position_m[0], color=INK, s=10)
    axes.set(xlabel="x, north (m)", ylabel="y, east (m)", zlabel="z, down (m)")
    # Turning two axes over puts depth downwards and keeps the frame right-handed.
    axes.invert_yaxis()
    axes.invert_zaxis()
    axes.set_box_aspect((2.2, 1, 1), zoom=1.1)
    axes.locator_params(nbins=4)
    axes.view_init(elev=20, azim=-65)
    figure.legend(lines, [*(each.pilot for each in evaluations), "target"], loc="upper left", title=first.name)


def _draw_response(figure: FigureBase, evaluations: Sequence[UnderwaterEvaluation]) -> None:
    grid: Any = figure.subplots(3, len(AXES), sharex=True)
    is_step, first = evaluations[0].is_step, evaluations[0].dives[0]
    for axis, (whole, close_up, thrust) in enumerate(grid.T):
        for index, evaluation in enumerate(evaluations):
            dive, colour = evaluation.dives[0], pilot_colour(index)
            whole.plot(dive.time_s, dive.position_m[:, axis], color=colour)
            close_up.plot(dive.time_s, dive.error_m[:, axis], color=colour)
            thrust.stairs(dive.actions[:, axis], dive.time_s, baseline=None, color=colour, linewidth=0.7)
        whole.plot(first.time_s, first.target_m[:, axis], **_TARGET)
        whole.set_title(AXES[axis].capitalize())
        if is_step:
            band = BAND * np.abs(first.error_m[0, axis])
            close_up.axhspan(-band, band, color=INK, alpha=0.08, linewidth=0)
            close_up.set_ylim(-CLOSE_UP_M, CLOSE_UP_M)
        thrust.set(ylim=(-1.1, 1.1), xlabel="Time (s)", xlim=(0, first.time_s[-1]))
    for row, label in zip(grid, ("Position (m)", "Error (m)", "Thrust / limit"), strict=True):
        row[0].set_ylabel(label)
