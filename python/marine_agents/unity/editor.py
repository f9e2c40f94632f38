"""Finds the user's Unity editor where Unity Hub installs it."""

import json
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path

from marine_agents.errors import InputError
from marine_agents.files import read_text
from marine_agents.unity.project import find_project

EDITOR_VARIABLE = "UNITY_EDITOR"

_VERSION = re.compile(r"(\d+\.\d+)\.(\d+)[a-z]\d+")
_PROGRAMS = {"darwin": "Unity.app/Contents/MacOS/Unity", "win32": "Editor/Unity.exe"}


def editor_version(project: Path | None = None) -> str:
    """The version that the project asks for."""
    return _wanted(project)[0]


def find_editor(project: Path | None = None) -> Path | None:
    """UNITY_EDITOR if it is set, then the project's own version, then the newest patch of that release.

    Another release is never chosen, because opening a project with it rewrites the project.
    """
    if named := os.environ.get(EDITOR_VARIABLE):
        return editor_program(Path(named))
    wanted = _wanted(project)
    installed = [
        (version[0] == wanted[0], int(version[2]), program)
        for folder in hub_folders()
        for program in folder.glob(f"*/{_PROGRAMS.get(sys.platform, 'Editor/Unity')}")
        if (version := _VERSION.match(program.relative_to(folder).parts[0])) and version[1] == wanted[1]
    ]
    return max(installed)[2] if installed else None


def editor_program(named: Path) -> Path:
    """Takes the program itself or, as macOS shows it, the bundle."""
    program = named.expanduser()
    if program.suffix == ".app":
        program /= "Contents/MacOS/Unity"
    if not program.is_file():
        raise InputError(f"{named} is not a Unity editor. Name the program: Unity, Unity.exe or Unity.app.")
    return program


def hub_folders() -> list[Path]:
    """Unity Hub's default folder of editors, and the one chosen in its preferences."""
    parents = {"darwin": Path("/Applications"), "win32": Path(os.environ.get("PROGRAMFILES", "C:/Program Files"))}
    folders = [parents.get(sys.platform, Path.home()) / "Unity" / "Hub" / "Editor"]
    preference = user_config_path("UnityHub", appauthor=False, roaming=True) / "secondaryInstallPath.json"
    with suppress(OSError, ValueError):
        chosen = json.loads(preference.read_bytes())
        if chosen and isinstance(chosen, str):
            folders.append(Path(chosen))
    return folders


def _wanted(project: Path | None) -> re.Match[str]:
    path = find_project(project) / "ProjectSettings" / "ProjectVersion.txt"
    if version := _VERSION.search(read_text(path, limit_mib=1)):
        return version
    raise InputError(f"{path}: m_EditorVersion names no version. Restore the file from the repository.")
