"""Builds the wheel: refuses the wrong Python, and bundles what the package needs from outside its folder."""

import platform
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Bundle(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # pip checks the version only after the build, and does not say what to do about it.
        if platform.python_version() not in self.metadata.core.python_constraint:
            raise SystemExit(
                f"ML-Agents needs Python {self.metadata.core.requires_python} and this is {platform.python_version()}, "
                "so install into the environment that `conda env create -f environment.yml` makes."
            )
        if version == "editable":
            return
        root = Path(self.root)
        for pattern in self.config["bundled"]:
            for path in root.glob(pattern):
                build_data["force_include"][str(path)] = f"marine_agents/bundled/{path.relative_to(root).as_posix()}"
