"""What the readers share: checked field types, and messages that name the file and the field."""

import json
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError

from marine_agents.errors import InputError
from marine_agents.files import read_text


def _refuse_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"must be a number, not {str(value).lower()}")
    return value


Number = Annotated[float, Field(allow_inf_nan=False), BeforeValidator(_refuse_boolean)]
Latitude = Annotated[Number, Field(ge=-90, le=90)]
Longitude = Annotated[Number, Field(ge=-180, le=360)]
Course = Annotated[Number, Field(ge=0, le=360)]
Speed = Annotated[Number, Field(ge=0, le=200)]
Length = Annotated[Number, Field(ge=0.001, le=10_000)]


@contextmanager
def naming(place: object) -> Iterator[None]:
    """Turns a ValueError into an InputError that begins with `place`: a file, or a field of it."""
    try:
        yield
    except ValidationError as error:
        raise InputError(_sentence(f"{place}: {_describe(error)}")) from None
    except ValueError as error:
        message = str(error)
        raise InputError(_sentence(message if message.startswith(f"{place}:") else f"{place}: {message}")) from None


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?")) else f"{text}."


def _describe(error: ValidationError) -> str:
    problem = error.errors(include_url=False)[0]
    field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in problem["loc"]).lstrip(".")
    if problem["type"] == "missing":
        return f"{field} is missing"
    if problem["type"] == "value_error":
        cause = str(problem["ctx"]["error"])
    elif problem["type"] == "model_type":
        cause = f"must be a set of keys and values, not {reprlib.repr(problem['input'])}"
    else:
        cause = f"{problem['msg'].removeprefix('Input ')} (found {reprlib.repr(problem['input'])})"
    return f"{field}: {cause}" if field else cause


def read_json(path: Path, limit_mib: int) -> Any:
    text = read_text(path, limit_mib)
    with naming(path):
        if not text.strip():
            raise ValueError("the file is empty")
        try:
            return json.loads(text, object_pairs_hook=_without_repeats)
        except json.JSONDecodeError as error:
            raise ValueError(f"line {error.lineno}: not valid JSON, or cut short: {error.msg}") from None
        except RecursionError:
            raise ValueError("nested too deeply") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) is not value and found[key] != value:
            raise ValueError(f"'{key}' stands twice in one object. Keep one")
    return found
