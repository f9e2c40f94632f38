"""What `marine doctor` checks. Each check imports for itself, so that a broken package fails only its own."""

import platform
from collections.abc import Callable, Iterator
from enum import Enum
from importlib import metadata

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from marine_agents.errors import Fault, InputError

_OURS = "marine-agents"
_TRAINERS = ("pond", "aerdpg")
_REINSTALL = "Install marine-agents again with pip."


class Status(Enum):
    OK = "ok"
    NOTE = "note"
    """Embedded training and evaluation work without it."""
    FAILED = "FAIL"


Finding = tuple[Status, str]


def diagnose() -> Iterator[tuple[str, Status, str]]:
    checks: dict[str, Callable[[], Finding]] = {
        "Python": _python,
        "Packages": _packages,
        ".NET": _dotnet,
        "Plugin": _plugin,
        "GPU": _gpu,
        "Editor port": _editor_port,
        "Unity": _unity,
    }
    for name, check in checks.items():
        try:
            yield name, *check()
        except Fault as fault:
            yield name, Status.FAILED, str(fault)
        except Exception as error:
            yield name, Status.FAILED, f"{type(error).__name__}: {error}. {_REINSTALL}"


def _python() -> Finding:
    wanted, present = metadata.metadata(_OURS)["Requires-Python"], platform.python_version()
    if present not in SpecifierSet(wanted):
        raise Fault(f"{present}, but ML-Agents needs {wanted}: run `conda env create -f environment.yml`.")
    return Status.OK, present


def _packages() -> Finding:
    unmet: dict[str, str] = {}
    for distribution in (_OURS, "mlagents", "mlagents-envs"):
        for requirement in map(Requirement, metadata.requires(distribution) or []):
            if requirement.marker and not requirement.marker.evaluate({"extra": ""}):
                continue
            wanted = f'"{requirement.name}{requirement.specifier}"'
            try:
                version = metadata.version(requirement.name)
            except metadata.PackageNotFoundError:
                unmet[wanted] = f"{requirement.name} is missing"
                continue
            if not requirement.specifier.contains(version, prereleases=True):
                unmet[wanted] = f"{requirement.name} is {version}"
        if unmet:
            raise Fault(f"{', '.join(unmet.values())}: run `pip install {' '.join(unmet)}`.")
    return Status.OK, ", ".join(f"{name} {metadata.version(name)}" for name in (_OURS, "mlagents", "torch", "numpy"))


def _dotnet() -> Finding:
    from marine_agents.sim import Worlds
    from marine_agents.sim.dotnet import find_sdk

    sdk = find_sdk()
    for behavior in ("Usv", "Auv"):
        with Worlds(behavior, 1) as worlds:
            worlds.step(worlds.heuristic())
    return Status.OK, f"SDK {sdk.version} in {sdk.root}; the Sim compiles and both worlds step"


def _plugin() -> Finding:
    """ML-Agents swallows an error in a plugin, and later says only "Invalid trainer type"."""
    for group, names in (("mlagents.trainer_type", _TRAINERS), ("mlagents.stats_writer", ("marine_agents",))):
        for name in names:
            entries = list(metadata.entry_points(group=group, name=name))
            if not entries:
                raise Fault(f"'{name}' is not registered in {group}. {_REINSTALL}")
            register = entries[0].load()
            if name in _TRAINERS:
                register()
    return Status.OK, f"mlagents-learn knows trainer_type {' and '.join(_TRAINERS)}"


def _gpu() -> Finding:
    import torch

    if torch.cuda.is_available():
        return Status.OK, f"{torch.cuda.get_device_name()}, CUDA {torch.version.cuda}"
    cause = "no CUDA device was found" if torch.version.cuda else "this build of torch has no CUDA"
    return Status.NOTE, f"Training uses the CPU: {cause}."


def _editor_port() -> Finding:
    from marine_agents.training.unity.editor_port import EDITOR_PORT, editor_port_trouble

    trouble = editor_port_trouble()
    return (Status.NOTE, trouble) if trouble else (Status.OK, f"{EDITOR_PORT} is free")


def _unity() -> Finding:
    from marine_agents.unity.editor import editor_version, find_editor

    try:
        editor = find_editor()
    except InputError as error:  # An installed package has no Unity project, which names the version.
        return Status.NOTE, f"Only the scenes need it. {error}"
    if editor:
        return Status.OK, str(editor)
    return Status.NOTE, f"No editor was found. For the scenes, install {editor_version()} with Unity Hub."
