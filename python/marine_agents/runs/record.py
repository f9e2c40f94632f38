"""What a run was trained with."""

import json
import platform
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from marine_agents.errors import InputError
from marine_agents.files import read_text, write_text

FORMAT_VERSION = 1
MAX_MIB = 64


def _versions() -> dict[str, str]:
    packages = ("marine-agents", "mlagents", "torch", "numpy")
    return {"python": platform.python_version(), **{name: version(name) for name in packages}}


@dataclass(frozen=True)
class RunRecord:
    host: str
    """`embedded` or `unity`."""
    seed: int
    """The seed in use, also when it was drawn at random."""
    settings: dict[str, Any]
    """The whole configuration in ML-Agents' format, with every default filled in."""
    parameters: dict[str, Any] = field(default_factory=dict)
    """World settings given beside the configuration. A resumed run keeps them."""
    scenario: dict[str, Any] = field(default_factory=dict)
    """The `source` of the scenarios trained on and the options it was read with. A resumed run keeps them."""
    versions: dict[str, str] = field(default_factory=_versions)

    def write(self, path: Path) -> None:
        write_text(path, json.dumps({"format": FORMAT_VERSION, **asdict(self)}, indent=2) + "\n")

    @classmethod
    def read(cls, path: Path) -> "RunRecord":
        text = read_text(path, MAX_MIB)
        try:
            fields = json.loads(text)
            stored_format = fields.pop("format")
            if stored_format == FORMAT_VERSION:
                from pydantic import TypeAdapter

                return TypeAdapter(cls).validate_python(fields)
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
            raise InputError(f"{path}: not a run record. Restore it, or start again with --force.") from None
        raise InputError(f"{path}: has format {stored_format}, and this reads {FORMAT_VERSION}. Upgrade marine-agents.")
