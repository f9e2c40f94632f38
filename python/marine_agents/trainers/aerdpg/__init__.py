"""AERDPG (Shi et al. 2022): DDPG with adaptive experience replay, as an ML-Agents trainer."""

from typing import Any


def register() -> tuple[dict[str, Any], dict[str, Any]]:
    """ML-Agents' entry point for `trainer_type: aerdpg`."""
    from marine_agents.trainers.aerdpg.settings import AerdpgSettings
    from marine_agents.trainers.aerdpg.trainer import AerdpgTrainer

    name = AerdpgTrainer.get_trainer_name()
    return {name: AerdpgTrainer}, {name: AerdpgSettings}
