"""The run folder, and the world settings that a model carries. Nothing here needs torch."""

from marine_agents.runs.folder import RunFolder, find_model
from marine_agents.runs.model_settings import METADATA_KEY, ModelSettings
from marine_agents.runs.record import RunRecord

RETURN_CURVE = "Environment/Cumulative Reward"
"""ML-Agents' name for the episodes' returns."""

__all__ = ["METADATA_KEY", "RETURN_CURVE", "ModelSettings", "RunFolder", "RunRecord", "find_model"]
