"""The C# Sim, hosted in this process. Nothing is built or loaded until it is first used."""

from marine_agents.sim.settings import (
    Gaussian,
    MultiRange,
    Parameter,
    Setting,
    Uniform,
    carried_settings,
    check_parameters,
    settings_table,
)
from marine_agents.sim.worlds import Ending, Worlds, WorldSpec

__all__ = [
    "Ending",
    "Gaussian",
    "MultiRange",
    "Parameter",
    "Setting",
    "Uniform",
    "WorldSpec",
    "Worlds",
    "carried_settings",
    "check_parameters",
    "settings_table",
]
