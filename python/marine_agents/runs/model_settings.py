"""The world settings that a model was trained with and must be run with."""

import math
from dataclasses import dataclass

from marine_agents.errors import InputError

METADATA_KEY = "marine_agents"
FORMAT_VERSION = 1
MAX_CHARACTERS = 100_000


@dataclass(frozen=True)
class ModelSettings:
    """Stored as text: in ONNX metadata under METADATA_KEY, and beside the model in a Unity project."""

    behavior: str
    values: dict[str, float]

    def to_text(self) -> str:
        lines = [f"marine-model {FORMAT_VERSION}", f"behavior {self.behavior}"]
        lines += [f"{name} {repr(float(value)).removesuffix('.0')}" for name, value in self.values.items()]
        return "\n".join(lines) + "\n"

    @classmethod
    def from_text(cls, text: str, source: str = "the model's settings") -> "ModelSettings":
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"{source}: longer than the limit of {MAX_CHARACTERS:,} characters.")
        fields: dict[str, str] = {}
        for number, line in enumerate(text.splitlines(), start=1):
            match line.split():
                case []:
                    pass
                case [name, value] if name not in fields:
                    fields[name] = value
                case _:
                    raise InputError(f"{source}, line {number}: expected `name value`, with each name once.")
        version = fields.pop("marine-model", None)
        if version is None or "behavior" not in fields:
            raise InputError(f"{source}: must begin with `marine-model {FORMAT_VERSION}` and `behavior NAME`.")
        if version != str(FORMAT_VERSION):
            raise InputError(f"{source}: has format {version}, and this reads {FORMAT_VERSION}. Upgrade marine-agents.")
        behavior = fields.pop("behavior")
        return cls(behavior, {name: _number(value, name, source) for name, value in fields.items()})


def _number(text: str, name: str, source: str) -> float:
    try:
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise InputError(f"{source}: {name} must be a number, not '{text}'.")
