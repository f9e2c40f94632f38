"""How well a pilot steers the AUV: step response and tracking error, for each axis."""

from marine_agents.evaluation.underwater.figures import comparison_table
from marine_agents.evaluation.underwater.metrics import AXES, Dive
from marine_agents.evaluation.underwater.results import UnderwaterEvaluation, evaluate

__all__ = ["AXES", "Dive", "UnderwaterEvaluation", "comparison_table", "evaluate"]
