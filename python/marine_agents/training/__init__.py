"""Training on the embedded Sim or against Unity. `train` and `export` are what the commands of those names call."""

import warnings
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from marine_agents.training.config import check_config, read_config
    from marine_agents.training.exporting import export
    from marine_agents.training.launch import TrainingResult, train
    from marine_agents.training.progress import Summary

__all__ = ["Summary", "TrainingResult", "check_config", "export", "read_config", "train"]

# ML-Agents' own import, which the pin on setuptools keeps working.
warnings.filterwarnings("ignore", "pkg_resources is deprecated")

_HOMES = {
    "Summary": "progress",
    "TrainingResult": "launch",
    "check_config": "config",
    "export": "exporting",
    "read_config": "config",
    "train": "launch",
}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that a look at the editor's port does not load torch."""
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
