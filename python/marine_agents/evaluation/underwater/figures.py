"""The summary's figures as people read them, for the terminal and the report."""

import math
from collections.abc import Sequence

from marine_agents.evaluation.estimates import Estimate
from marine_agents.evaluation.underwater.metrics import AXES
from marine_agents.evaluation.underwater.results import UnderwaterEvaluation

# Each figure's label, unit and decimals.
_FIGURES = {
    "adjustment_time_s": ("Adjustment time", " (s)", 3),
    "steady_state_error_m": ("Steady-state error", " (m)", 4),
    "overshoot_m": ("Overshoot", " (m)", 4),
    "mean_error_m": ("Mean error", " (m)", 4),
    "error_variance_m2": ("Error variance", " (m^2)", 5),
    "max_error_m": ("Largest error", " (m)", 4),
    "thrust_activity": ("Thrust activity", "", 3),
}


def comparison_table(evaluations: Sequence[UnderwaterEvaluation]) -> dict[str, list[str]]:
    """Each figure's label, and one cell for each pilot."""
    rows = {"Episodes": [f"{len(evaluation.dives):,}" for evaluation in evaluations]}
    first = evaluations[0]
    for name, (label, unit, decimals) in _FIGURES.items():
        # Where there is a step, the largest error is only its size.
        axes = AXES[:1] if first.is_step and name == "max_error_m" else AXES
        for axis in axes if name in first.summary else ():
            if not math.isnan(first.summary[name][axis].value):
                rows[f"{label}, {axis}{unit}"] = [_text(each.summary[name][axis], decimals) for each in evaluations]
    return rows


def _text(estimate: Estimate, decimals: int) -> str:
    if math.isinf(estimate.value):
        return "never"
    margin = round(estimate.interval[1] - estimate.value, decimals) if estimate.interval else 0
    return f"{estimate.value:.{decimals}f}" + (f" ± {margin:.{decimals}f}" if margin else "")
