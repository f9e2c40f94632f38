"""Reads CSV as people save it."""

import csv
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from marine_agents.errors import InputError
from marine_agents.tables.cells import BadCell, Cells, DecimalMark, Growing, Labels, Numbers
from marine_agents.tables.header import Column, find_header
from marine_agents.tables.rows import MAX_ROW_MIB, read_blocks
from marine_agents.tables.times import Times, TimesOrSeconds


def read_table(path: Path, columns: Sequence[Column]) -> pd.DataFrame:
    """The columns that the file has, under their names, indexed by row number as a spreadsheet shows it.

    Numbers are finite floats, times are seconds since 1970 in UTC, and text is categorical. A file that ends in
    .gz, .bz2 or .zst is unpacked as it is read.
    """
    with _explaining(path):
        layout = find_header(path, columns)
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

        for numbers, block in read_blocks(path, layout):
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


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    # Arrow decodes an uneven row before it hands it over, and can only print the traceback if that fails.
    undecoded: list[object] = []
    usual_hook = sys.unraisablehook
    sys.unraisablehook = lambda event: (undecoded.append if event.exc_type is UnicodeDecodeError else usual_hook)(event)
    try:
        yield
    except (pa.ArrowInvalid, csv.Error, UnicodeDecodeError) as error:
        if undecoded or isinstance(error, UnicodeDecodeError) or "UTF8" in str(error):
            raise InputError(f"{path}: not UTF-8 text, or cut short. Save it as CSV in UTF-8.") from None
        raise InputError(f"{path}: a quote is never closed, or a row is over {MAX_ROW_MIB} MiB long.") from None
    except OSError as error:
        cause = "no such file" if isinstance(error, FileNotFoundError) else f"cannot be read: {error}"
        raise InputError(f"{path}: {cause}.") from None
    finally:
        sys.unraisablehook = usual_hook


def _cells_for(column: Column, header: str, mark: DecimalMark) -> Cells:
    if column.kind == "text":
        return Labels(column.may_be_empty)
    numbers = Numbers(column.may_be_empty, column.limits, mark)
    if column.kind == "number":
        return numbers
    times = Times(day_first=header.lower() == (column.day_first_header or "").lower())
    return TimesOrSeconds(times, numbers) if column.or_seconds else times
