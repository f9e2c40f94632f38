"""Finds a table's header, its separator, and the wanted columns in it."""

import csv
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pyarrow as pa

from marine_agents.errors import InputError

MAX_ROWS_ABOVE_HEADER = 100
SEPARATORS = ",;\t|"
_HEAD_BYTES = 1 << 16


@dataclass(frozen=True)
class Column:
    """A column to read. Headers match its name or an alias, whatever their case, spaces and punctuation."""

    name: str
    kind: Literal["number", "time", "text"] = "number"
    aliases: tuple[str, ...] = ()
    required: bool = True
    may_be_empty: bool = False  # an empty number, or one marked n/a, is then NaN
    limits: tuple[float, float] = (-math.inf, math.inf)
    or_seconds: bool = False  # a column of times may hold plain seconds instead
    day_first_header: str | None = None  # the header of a format that defines its dates as day first


@dataclass(frozen=True)
class Layout:
    separator: str
    header_row: int
    headers: list[str]
    places: dict[Column, int]


def _key(header: str) -> str:
    return re.sub(r"[\W_]+", "", header).lower()


def find_header(path: Path, columns: Sequence[Column]) -> Layout:
    """The header is the first row that names the most columns, under whichever separator."""
    with pa.input_stream(path) as stream:
        head = stream.read(_HEAD_BYTES).decode("utf-8-sig", errors="replace").replace("\0", "\ufffd")
    if not head.strip():
        raise InputError(f"{path}: the file is empty.")
    lines = re.split(r"\r\n|\r|\n", head)
    wanted = {_key(name): column for column in columns for name in (column.name, *column.aliases)}

    def cells(row: int, separator: str) -> list[str]:
        return [cell.strip() for cell in next(csv.reader(lines[row : row + 1], delimiter=separator), [])]

    row, separator = max(
        ((row, separator) for row in range(min(len(lines), MAX_ROWS_ABOVE_HEADER + 1)) for separator in SEPARATORS),
        key=lambda choice: len({wanted[key] for key in map(_key, cells(*choice)) if key in wanted}),
    )
    headers = cells(row, separator)
    keys = [_key(header) for header in headers]
    places = {}
    for column in columns:
        key = next((key for key in map(_key, (column.name, *column.aliases)) if key in keys), None)
        if key is not None and keys.count(key) > 1:
            raise InputError(f"{path}, row {row + 1}: column {headers[keys.index(key)]} stands twice. Keep one.")
        if key is not None:
            places[column] = keys.index(key)
    missing = [column for column in columns if column.required and column not in places]
    if "\ufffd" in ("".join(headers[place] for place in places.values()) or head):
        raise InputError(f"{path}: not UTF-8 text. Save it as CSV in UTF-8.")
    if missing or not places:
        names = "; ".join(" or ".join((column.name, *column.aliases)) for column in missing or columns)
        raise InputError(f"{path}: the header has no column named {names}.")
    # Some programs end each row, but not the header, with a separator.
    first = cells(row + 1, separator)
    if not any(first[len(headers) :]):
        headers += first[len(headers) :]
    return Layout(separator, row + 1, headers, places)
