"""Writes CSV that a spreadsheet will not run."""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.csv as arrow_csv

from marine_agents.files import replacing
from marine_agents.tables.cells import FORMULA_START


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
