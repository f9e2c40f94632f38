"""Finds the Unity project."""

from pathlib import Path

from marine_agents.errors import InputError
from marine_agents.resources import CHECKOUT

ASSETS = Path("Assets", "MarineAgents")


def find_project(project: Path | None = None) -> Path:
    """The named project, or else the checkout's. An installed package has none, and looks in the working folder."""
    folder = project or (CHECKOUT or Path.cwd()) / "UnityProject"
    if not (folder / ASSETS / "Scenes").is_dir():
        raise InputError(
            f"{folder} is not the marine-agents Unity project: it has no {ASSETS / 'Scenes'}. "
            "Run this at the top of a clone of the repository."
        )
    return folder.resolve()
