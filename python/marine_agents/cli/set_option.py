"""`--set`, with which `train` and `evaluate` change a world setting."""

import math
from typing import Annotated

import typer

from marine_agents.errors import InputError

Changes = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a world setting. May be repeated.")
]


def parse_changes(changes: list[str] | None) -> dict[str, float]:
    settings: dict[str, float] = {}
    for change in changes or []:
        name, _, text = (part.strip().lower() for part in change.partition("="))
        name = name.replace("-", "_")
        try:
            value = float({"true": "1", "false": "0"}.get(text, text))
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise InputError(f"--set {change}: write a name and a number, as in --set obship_count=20.")
        if name in settings:
            raise InputError(f"--set {name} is given twice. Keep one.")
        settings[name] = value
    return settings
