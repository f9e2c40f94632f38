"""The Unity project, from outside the editor: installing a model in it, and building its players."""

from marine_agents.unity.models import install_model

__all__ = ["install_model"]
