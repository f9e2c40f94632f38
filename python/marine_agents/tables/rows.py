"""Streams the rows below a table's header, a block at a time."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv
from numpy.typing import NDArray

from marine_agents.errors import InputError
from marine_agents.files import MEBIBYTE
from marine_agents.tables.header import SEPARATORS, Layout

MAX_ROWS = 100_000_000
MAX_ROW_MIB = 2


def read_blocks(path: Path, layout: Layout) -> Iterator[tuple[NDArray[np.int32], list[pa.Array]]]:
    """Row numbers and trimmed cells, less the empty rows."""
    skipped: list[int] = []
    uneven: list[Any] = []

    def on_uneven_row(row: Any) -> str:
        if row.text.strip(f'{SEPARATORS} "'):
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
