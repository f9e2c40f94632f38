"""POND: proximal policy optimisation with random network distillation."""

from marine_agents.trainers.pond.settings import PondSettings
from marine_agents.trainers.pond.trainer import PondTrainer


def register() -> tuple[dict[str, type], dict[str, type]]:
    """The `mlagents.trainer_type` entry point."""
    name = PondTrainer.get_trainer_name()
    return {name: PondTrainer}, {name: PondSettings}
