"""Builds a player for each scene with the user's editor."""

import re
import subprocess
import sys
from enum import Enum
from pathlib import Path

from marine_agents.errors import Fault
from marine_agents.unity.editor import EDITOR_VARIABLE, editor_program, editor_version, find_editor, hub_folders
from marine_agents.unity.project import find_project

BUILD_METHOD = "MarineAgents.Editor.PlayerBuilder.BuildAll"

_LOG_LINES = 20
_BUILT = re.compile(r"Built player: (.+)")
_CAUSE = re.compile(r"^.*(?:error CS\d+|BuildFailedException|No valid Unity Editor license).*$", re.MULTILINE)


class Target(str, Enum):
    LINUX = "linux"
    MACOS = "macos"
    WINDOWS = "windows"


_UNITY_TARGETS = {Target.LINUX: "Linux64", Target.MACOS: "OSXUniversal", Target.WINDOWS: "Win64"}


def build_log(project: Path | None = None) -> Path:
    return find_project(project) / "Logs" / "build.log"


def choose_editor(project: Path | None = None, editor: Path | None = None) -> Path:
    program = editor_program(editor) if editor else find_editor(project)
    if program is None:
        raise Fault(
            f"No Unity editor was found in {' or '.join(map(str, hub_folders()))}. Install {editor_version(project)} "
            f"with Unity Hub, or name yours with --editor or {EDITOR_VARIABLE}."
        )
    return program


def build_players(editor: Path, project: Path | None = None, target: Target | None = None) -> list[Path]:
    """Returns the players, which are for this system unless `target` names another."""
    target = target or {"darwin": Target.MACOS, "win32": Target.WINDOWS}.get(sys.platform, Target.LINUX)
    log = build_log(project)
    log.parent.mkdir(exist_ok=True)
    log.unlink(missing_ok=True)
    arguments = ["-batchmode", "-nographics", "-quit", "-projectPath", str(find_project(project))]
    arguments += ["-buildTarget", _UNITY_TARGETS[target], "-executeMethod", BUILD_METHOD, "-logFile", str(log)]
    result = subprocess.run([editor.absolute(), *arguments], capture_output=True, text=True, errors="replace")
    logged = log.read_text(encoding="utf-8", errors="replace") if log.is_file() else ""
    players = [Path(path.strip()) for path in _BUILT.findall(logged)]
    if result.returncode or not players or not all(player.exists() for player in players):
        # A project that is already open is reported on the console only. A log ends with pages of shutting down.
        output = logged + result.stdout + result.stderr
        lines = list(dict.fromkeys(_CAUSE.findall(output))) or [line for line in output.splitlines() if line.strip()]
        shown = "".join(f"\n  {line}" for line in lines[-_LOG_LINES:])
        raise Fault(f"Unity did not build the players (exit {result.returncode}). Its log is {log}.{shown}")
    return players
