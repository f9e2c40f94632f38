"""The summary's figures as people read them, for the terminal and the report."""

from collections.abc import Sequence

from marine_agents.evaluation.comparison import differences
from marine_agents.evaluation.estimates import Estimate
from marine_agents.evaluation.results import ENCOUNTER_TYPES, RULES
from marine_agents.evaluation.summary import Evaluation, Summary

_SHARE = ".1%"


def comparison_table(evaluations: Sequence[Evaluation]) -> dict[str, list[str]]:
    """For each figure that some pilot has, its label and one cell for each pilot."""
    columns = [_cells(evaluation.summary) for evaluation in evaluations]
    rows = {label: [column[label] for column in columns] for label in columns[0]}
    paired = [differences(evaluation.episodes, evaluations[0].episodes) for evaluation in evaluations[1:]]
    for label, name in (("Arrived", "arrival_rate"), ("Collided or grounded", "collision_rate")):
        rows[f"{label}, less the first pilot"] = ["", *(_text(each[name], "+.1%", " to ") for each in paired)]
    return {label: [cell or "-" for cell in cells] for label, cells in rows.items() if any(cells)}


def _cells(summary: Summary) -> dict[str, str]:
    return {
        "Episodes": f"{summary.episodes:,}",
        "Arrived": _text(summary.arrival_rate, _SHARE),
        "Collided or grounded": _text(summary.collision_rate, _SHARE),
        "Kept the safe distance": _text(summary.kept_distance_rate, _SHARE),
        "Path ratio": _text(summary.path_ratio, ".3f"),
        "Rudder use": _text(summary.rudder_use, _SHARE),
        "Shield changed the order": _text(summary.shield_rate, _SHARE),
        "Shield forbade some order": _text(summary.shield_mask_rate, _SHARE),
        "Encounters": f"{summary.encounters:,}",
        "Compliant": _text(summary.compliance_rate, _SHARE),
        **{f"Compliant in {kind}": _text(summary.compliance_by_type.get(kind), _SHARE) for kind in ENCOUNTER_TYPES},
        "Compliant by excuse": f"{summary.excused_encounters:,}",
        "Still open at the end": f"{summary.open_encounters:,}",
        "Early and substantial": _text(summary.early_and_substantial_rate, _SHARE),
        **{f"Rule {rule} score": _text(summary.rule_scores.get(rule), ".2f") for rule in RULES},
    }


def _text(estimate: Estimate | None, style: str, joint: str = "-") -> str:
    if estimate is None:
        return ""
    if estimate.interval is None:
        return format(estimate.value, style)
    low, high = (format(bound, style).rstrip("%") for bound in estimate.interval)
    return f"{estimate.value:{style}} ({low}{joint}{high})"
