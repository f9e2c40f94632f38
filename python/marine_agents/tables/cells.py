"""Turns the text of a table's column into numbers or labels, a block of rows at a time."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# What a spreadsheet would take for a formula. Such text is written, and read back, behind an apostrophe.
FORMULA_START = r"'*\s*[=+\-@]"

_NOT_AVAILABLE = ["", "nan", "na", "n/a", "#n/a", "null", "none", "unknown", "-"]
_NUMBER = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
_THOUSANDS = r"^[-+]?[1-9]\d{0,2}(,\d{3})+$"


class BadCell(ValueError):
    """`position` counts the rows that the column has been given."""

    def __init__(self, position: int, value: str, cause: str) -> None:
        super().__init__(f"'{value[:40]}' {cause}" if value else "the cell is empty")
        self.position = position


class Growing:
    """An array that grows in place. A list of blocks would leave the heap in pieces, and triple the memory."""

    def __init__(self, dtype: type) -> None:
        self._dtype = dtype
        self._bytes = bytearray()

    def extend(self, values: NDArray[Any]) -> None:
        self._bytes += values.astype(self._dtype, copy=False).tobytes()

    def array(self) -> NDArray[Any]:
        return np.frombuffer(self._bytes, self._dtype)


class Cells:
    """Gathers one column. It is given trimmed text."""

    def __init__(self) -> None:
        self.count = 0

    def add(self, cells: pa.Array) -> None:
        self._add(cells)
        self.count += len(cells)

    def finish(self) -> Any:
        raise NotImplementedError

    def _add(self, cells: pa.Array) -> None:
        raise NotImplementedError

    def _refuse(self, cells: pa.Array, bad: Any, cause: str) -> None:
        if (fault := self._first(cells, bad, cause)) is not None:
            raise fault

    def _first(self, cells: pa.Array, bad: Any, cause: str) -> BadCell | None:
        found = np.flatnonzero(np.asarray(bad))
        return BadCell(self.count + int(found[0]), cells[found[0]].as_py(), cause) if len(found) else None


class Labels(Cells):
    def __init__(self, may_be_empty: bool) -> None:
        super().__init__()
        self._may_be_empty = may_be_empty
        self._labels: dict[str, int] = {}
        self._codes = Growing(np.int32)

    def _add(self, cells: pa.Array) -> None:
        if not self._may_be_empty:
            self._refuse(cells, pc.equal(cells, ""), "")
        encoded = cells.dictionary_encode()
        labels = pc.replace_substring_regex(encoded.dictionary, f"^'({FORMULA_START})", r"\1").to_numpy(False)
        codes = np.array([self._labels.setdefault(label, len(self._labels)) for label in labels])
        self._codes.extend(codes[encoded.indices.to_numpy()])

    def finish(self) -> pd.Categorical:
        return pd.Categorical.from_codes(self._codes.array(), list(self._labels))


class DecimalMark:
    """What a table's numbers have shown so far. One table has one decimal mark, so 1.234 beside 5,6 is refused."""

    def __init__(self, separator: str) -> None:
        self.point = False
        self.comma_is_decimal = separator == ";"


class Numbers(Cells):
    def __init__(self, may_be_empty: bool, limits: tuple[float, float], mark: DecimalMark) -> None:
        super().__init__()
        self._may_be_empty = may_be_empty
        self._limits = limits
        self._mark = mark
        self._comma: BadCell | None = None
        self._values = Growing(np.float64)

    def _add(self, cells: pa.Array) -> None:
        self._mark.point = self._mark.point or pc.any(pc.match_substring(cells, ".")).as_py()
        try:
            values = to_floats(cells)
        except pa.ArrowInvalid:
            values = to_floats(self._respelt(cells))
        if not self._may_be_empty:
            self._refuse(cells, np.isnan(values), "is not a number")
        self._refuse(cells, np.isinf(values), "is not a finite number")
        low, high = self._limits
        self._refuse(cells, (values < low) | (values > high), f"is not from {low:,.12g} to {high:,.12g}")
        self._values.extend(values)

    def _respelt(self, cells: pa.Array) -> pa.Array:
        commas = pc.match_substring(cells, ",")
        if pc.any(commas).as_py():
            cause = "may have a decimal comma or a thousands mark. Use one decimal mark and no thousands marks"
            self._comma = self._comma or self._first(cells, commas, cause)
            plain = pc.any(pc.and_not(commas, pc.match_substring_regex(cells, _THOUSANDS))).as_py()
            self._mark.comma_is_decimal = self._mark.comma_is_decimal or plain
        text = pc.replace_substring(pc.replace_substring(cells, ",", "."), "\N{MINUS SIGN}", "-")
        absent = pc.is_in(pc.utf8_lower(text), pa.array(_NOT_AVAILABLE))
        readable = pc.or_(absent, pc.match_substring_regex(text, _NUMBER))
        self._refuse(cells, pc.invert(readable), "is not a plain number. Write it like -1234.5")
        return pc.if_else(absent, "", text)

    def finish(self) -> Floats:
        if self._comma is not None and (self._mark.point or not self._mark.comma_is_decimal):
            raise self._comma
        return self._values.array()


def to_floats(cells: pa.Array) -> Floats:
    given = pc.if_else(pc.equal(cells, ""), pa.scalar(None, pa.string()), cells)
    return given.cast(pa.float64()).to_numpy(zero_copy_only=False)
