"""Runs pilots through episodes, and scores their tracks."""

from marine_agents.evaluation.estimates import Estimate
from marine_agents.evaluation.figures import comparison_table
from marine_agents.evaluation.results import ENCOUNTER_TYPES, RULES, Encounter, Episode, Layout
from marine_agents.evaluation.summary import Evaluation, Summary

__all__ = [
    "ENCOUNTER_TYPES",
    "RULES",
    "Encounter",
    "Episode",
    "Estimate",
    "Evaluation",
    "Layout",
    "Summary",
    "comparison_table",
]
