"""Plots, replays and HTML reports. Each writer loads on first use, so that a command pays only for what it draws."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from marine_agents.report.animation import write_replay
    from marine_agents.report.sheet import write_plot
    from marine_agents.report.surface import write_report

__all__ = ["write_plot", "write_replay", "write_report"]

_MODULES = {"write_plot": "sheet", "write_replay": "animation", "write_report": "surface"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
