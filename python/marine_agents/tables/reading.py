"""Reads CSV as people save it, and writes CSV that a spreadsheet will not run."""

import csv
import io
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv
from numpy.typing import NDArray

from marine_agents.errors import InputError
from marine_agents.files import MEBIBYTE, replacing
from marine_agents.tables import (
    FORMULA_START,
    BadCell,
    Cells,
    DecimalMark,
    Growing,
    Labels,
    Numbers,
    Times,
    TimesOrSeconds,
)

MAX_ROWS = 100_000_000
MAX_ROWS_ABOVE_HEADER = 100
MAX_ROW_MIB = 2

_SEPARATORS = ",;\t|"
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
class _Layout:
    separator: str
    header_row: int
    headers: list[str]
    places: dict[Column, int]


def read_table(path: Path, columns: Sequence[Column]) -> pd.DataFrame:
    """The columns that the file has, under their names, indexed by row number as a spreadsheet shows it.

    Numbers are finite floats, times are seconds since 1970 in UTC, and text is categorical. A file that ends in
    .gz, .bz2 or .zst is unpacked as it is read.
    """
    with _explaining(path):
        layout = _find_header(path, columns)
        mark = DecimalMark(layout.separator)
        gathered = {column: _cells_for(column, layout.headers[place], mark) for column, place in layout.places.items()}
        rows = Growing(np.int32)

        @contextmanager
        def naming_cell(column: Column) -> Iterator[None]:
            try:
                yield
            except BadCell as error:
                row, header = rows.array()[error.position], layout.headers[layout.places[column]]
                raise InputError(f"{path}, row {row}, column {header}: {error}.") from None

        for numbers, block in _blocks(path, layout):
            rows.extend(numbers)
            for (column, cells), text in zip(gathered.items(), block, strict=True):
                with naming_cell(column):
                    cells.add(text)
        if not len(rows.array()):
            raise InputError(f"{path}: has a header but no rows.")
        finished = {}
        for column in layout.places:
            with naming_cell(column):
                finished[column.name] = gathered.pop(column).finish()
        pa.default_memory_pool().release_unused()
        return pd.DataFrame(finished, index=pd.Index(rows.array(), name="row"), copy=False)


def write_table(path: Path, table: pd.DataFrame | Mapping[str, Any]) -> None:
    """Text that a spreadsheet would run as a formula is put behind an apostrophe, which `read_table` takes off."""
    frame = pd.DataFrame(table)
    header = io.StringIO()
    csv.writer(header, lineterminator="\n").writerow(spreadsheet_safe(str(name)) for name in frame.columns)
    arrays = [_writable(values) for _, values in frame.items()]
    with replacing(path) as partial, partial.open("wb") as file:
        file.write(header.getvalue().encode())
        names = [str(place) for place in range(len(arrays))]
        arrow_csv.write_csv(pa.table(arrays, names), file, arrow_csv.WriteOptions(include_header=False))


def spreadsheet_safe(text: str) -> str:
    return f"'{text}" if re.match(FORMULA_START, text) else text


def _writable(values: pd.Series) -> pa.Array:
    if pd.api.types.is_numeric_dtype(values):
        return pa.array(values, from_pandas=True)
    codes, distinct = pd.factorize(values)
    labels = [spreadsheet_safe(value) if isinstance(value, str) else str(value) for value in distinct]
    return pa.array(labels, pa.string()).take(pa.array(codes, mask=codes < 0))


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowInvalid, csv.Error, UnicodeDecodeError) as error:
        if isinstance(error, UnicodeDecodeError) or "UTF8" in str(error):
            raise InputError(f"{path}: not UTF-8 text. Save it as CSV in UTF-8.") from None
        raise InputError(f"{path}: a quote is never closed, or a row is over {MAX_ROW_MIB} MiB long.") from None
    except OSError as error:
        cause = "no such file" if isinstance(error, FileNotFoundError) else f"cannot be read: {error}"
        raise InputError(f"{path}: {cause}.") from None


def _cells_for(column: Column, header: str, mark: DecimalMark) -> Cells:
    if column.kind == "text":
        return Labels(column.may_be_empty)
    numbers = Numbers(column.may_be_empty, column.limits, mark)
    if column.kind == "number":
        return numbers
    times = Times(day_first=header.lower() == (column.day_first_header or "").lower())
    return TimesOrSeconds(times, numbers) if column.or_seconds else times


def _key(header: str) -> str:
    return re.sub(r"[\W_]+", "", header).lower()


def _find_header(path: Path, columns: Sequence[Column]) -> _Layout:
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
        ((row, separator) for row in range(min(len(lines), MAX_ROWS_ABOVE_HEADER + 1)) for separator in _SEPARATORS),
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
    return _Layout(separator, row + 1, headers, places)


def _blocks(path: Path, layout: _Layout) -> Iterator[tuple[NDArray[np.int32], list[pa.Array]]]:
    """Row numbers and trimmed cells, less the empty rows."""
    skipped: list[int] = []
    uneven: list[Any] = []

    def on_uneven_row(row: Any) -> str:
        if row.text.strip(f'{_SEPARATORS} "'):
            uneven.append(row)
            return "error"
        skipped.append(row.number - len(skipped))  # the first row that it displaces
        return "skip"

    names = [str(place) for place in range(len(layout.headers))]
    chosen = [names[place] for place in layout.places.values()]
    # A stray quote swallows the rows after it, and leaves the count of cells right if it stands in the last column.
    types = {names[-1]: pa.binary()} | dict.fromkeys(chosen, pa.string())
    quotable = {names[-1], *(names[place] for column, place in layout.places.items() if column.kind == "text")}
    swallowed_row = rf"[\r\n]([^{layout.separator}]*[{layout.separator}]){{{min(max(len(names) - 1, 1), 20)}}}"
    next_row = layout.header_row + 1
    try:
        with pa.input_stream(path) as stream:
            reader = arrow_csv.open_csv(
                stream,
                arrow_csv.ReadOptions(
                    use_threads=False,
                    block_size=MAX_ROW_MIB * MEBIBYTE,
                    skip_rows=layout.header_row,
                    column_names=names,
                ),
                arrow_csv.ParseOptions(
                    delimiter=layout.separator,
                    newlines_in_values=True,
                    ignore_empty_lines=False,
                    invalid_row_handler=on_uneven_row,
                ),
                arrow_csv.ConvertOptions(include_columns=list(types), column_types=types),
            )
            for batch in reader:
                rows = np.arange(next_row, next_row + len(batch))
                next_row += len(batch)
                if next_row > MAX_ROWS:
                    raise InputError(f"{path}: past the limit of {MAX_ROWS:,} rows. Split it.")
                rows = (rows + np.searchsorted(skipped, rows, side="right")).astype(np.int32)
                for name in quotable:
                    if (found := _first_match(batch[name], swallowed_row)) >= 0:
                        raise InputError(f"{path}, row {rows[found]}: a quote is opened and not closed in its row.")
                block = [pc.utf8_trim_whitespace(batch[name]) for name in chosen]
                filled = np.any([np.asarray(pc.binary_length(cells)) > 0 for cells in block], axis=0)
                if filled.any():
                    yield rows[filled], block if filled.all() else [cells.filter(filled) for cells in block]
    except pa.ArrowInvalid as error:
        if uneven:
            row = uneven[0]
            raise InputError(
                f"{path}, row {row.number}: has {row.actual_columns} cells where the header has "
                f"{row.expected_columns}. The row is cut short, or a separator in it needs quotes."
            ) from None
        if not re.search("Empty CSV|Could not skip", str(error)):
            raise


def _first_match(cells: pa.Array, pattern: str) -> int:
    """Or -1. The pattern holds a line end, and a block with none is passed over at the speed of a byte search."""
    text = cells.buffers()[2].to_pybytes()
    if b"\n" not in text and b"\r" not in text:
        return -1
    return pc.index(pc.match_substring_regex(cells, pattern), True).as_py()
