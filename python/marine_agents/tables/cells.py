"""Turns the text of a table's column into numbers, times or labels, a block of rows at a time."""

import re
from datetime import date, datetime
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from dateutil import parser as date_parser
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# What a spreadsheet would take for a formula. Such text is written, and read back, behind an apostrophe.
FORMULA_START = r"'*\s*[=+\-@]"

_NOT_AVAILABLE = ["", "nan", "na", "n/a", "#n/a", "null", "none", "unknown", "-"]
_NUMBER = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
_THOUSANDS = r"^[-+]?[1-9]\d{0,2}(,\d{3})+$"
_MOMENT = (
    r"(?i)^(?P<day>.*?\d),?[ T]+(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d):(?P<second>[0-6]\d(?:\.\d+)?)"
    r" ?(?P<half>[ap]m)? ?(?:Z|UTC|GMT)?(?:(?P<sign>[-+])(?P<zone_hours>\d\d):?(?P<zone_minutes>\d\d)?)?$"
)
_MAX_DAYS = 40_000
_DAY_S = 86_400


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
            values = _floats(cells)
        except pa.ArrowInvalid:
            values = _floats(self._respelt(cells))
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


class Times(Cells):
    """Seconds since 1970 in UTC. Whether 01/02 is day first is settled at the end, by all of the column's dates."""

    def __init__(self, day_first: bool) -> None:
        super().__init__()
        self._day_first = day_first
        self._days: dict[str, int] = {}  # each spelling of a date, and the position at which it first stands
        self._seconds = Growing(np.float64)
        self._day_starts = Growing(np.int32)  # that position for each row, or -1 for a date already counted

    def _add(self, cells: pa.Array) -> None:
        if (seconds := _iso_seconds(cells)) is not None:
            self._seconds.extend(seconds)
            self._day_starts.extend(np.full(len(cells), -1))
            return
        encoded = cells.dictionary_encode()
        rows = encoded.indices.to_numpy()
        parts = pc.extract_regex(encoded.dictionary, _MOMENT)
        cause = "is not a date and a time with seconds. Write it like 2024-01-31 13:45:00"
        self._refuse(cells, np.asarray(parts.is_null())[rows], cause)
        days = parts.field("day").dictionary_encode()
        day_of_row = days.indices.to_numpy()[rows]
        spellings = days.dictionary.to_pylist()
        for spelling, row in zip(spellings, np.unique(day_of_row, return_index=True)[1], strict=True):
            self._days.setdefault(spelling, self.count + int(row))
        if len(self._days) > _MAX_DAYS:
            raise BadCell(self.count, spellings[-1], f"is past the limit of {_MAX_DAYS:,} different dates")
        self._seconds.extend(_seconds_of_day(parts)[rows])
        self._day_starts.extend(np.array([self._days[spelling] for spelling in spellings])[day_of_row])

    def finish(self) -> Floats:
        seconds = self._seconds.array()
        if self._days:
            midnight_s = np.zeros(self.count + 1)
            for spelling, day in self._dates().items():
                midnight_s[self._days[spelling]] = (day - date(1970, 1, 1)).days * _DAY_S
            seconds += midnight_s[self._day_starts.array()]
        return seconds

    def _dates(self) -> dict[str, date]:
        orders = [{spelling: _date(spelling, day_first) for spelling in self._days} for day_first in (True, False)]
        whole = [{spelling: day for spelling, day in order.items() if day} for order in orders]
        possible = [order for order in whole if len(order) == len(self._days)]
        if not possible:
            spelling = next(spelling for spelling in self._days if spelling not in max(whole, key=len))
            raise BadCell(self._days[spelling], spelling, "is not a date like the others. Write it like 2024-01-31")
        for spelling, position in self._days.items():
            day_first = self._day_first or "." in spelling
            if possible[0][spelling] != possible[-1][spelling] and not day_first:
                raise BadCell(position, spelling, "may be day first or month first. Write dates like 2024-01-31")
        return possible[0]


class TimesOrSeconds(Cells):
    """The first cell settles which of the two the column holds."""

    def __init__(self, times: Times, seconds: Numbers) -> None:
        super().__init__()
        self._chosen: Cells = times
        self._seconds = seconds

    def _add(self, cells: pa.Array) -> None:
        if self.count == 0 and ":" not in cells[0].as_py():
            self._chosen = self._seconds
        self._chosen.add(cells)

    def finish(self) -> Floats:
        return self._chosen.finish()


def _floats(cells: pa.Array) -> Floats:
    given = pc.if_else(pc.equal(cells, ""), pa.scalar(None, pa.string()), cells)
    return given.cast(pa.float64()).to_numpy(zero_copy_only=False)


def _iso_seconds(cells: pa.Array) -> Floats | None:
    if pc.min(pc.binary_length(cells)).as_py() < len("2024-01-31 13:45:00"):
        return None
    for zone in (None, "UTC"):
        try:
            cells[:1].cast(pa.timestamp("us", zone))  # failing on a whole block is slow
            return cells.cast(pa.timestamp("us", zone)).cast(pa.int64()).to_numpy() / 1e6
        except pa.ArrowInvalid:
            continue
    return None


def _seconds_of_day(parts: pa.StructArray) -> Floats:
    hour, minute, second, zone_hours, zone_minutes = (
        np.nan_to_num(_floats(parts.field(name))) for name in ("hour", "minute", "second", "zone_hours", "zone_minutes")
    )
    half = pc.utf8_lower(parts.field("half"))
    hour = np.where(pc.equal(half, ""), hour, hour % 12 + 12 * np.asarray(pc.equal(half, "pm")))
    zone_s = np.where(pc.equal(parts.field("sign"), "-"), -1, 1) * (zone_hours * 3600 + zone_minutes * 60)
    return hour * 3600 + minute * 60 + second - zone_s


def _date(spelling: str, day_first: bool) -> date | None:
    try:
        if numeric := re.fullmatch(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)", spelling):
            first, second, year = map(int, numeric.groups())
            day, month = (first, second) if day_first else (second, first)
            return date(year + 2000 if year < 100 else year, month, day)
        # dateutil fills in what is missing, so a whole date is one that two different fillings agree on.
        one, other = (date_parser.parse(spelling[:40], default=datetime(2000 + n, n, n)).date() for n in (1, 3))
        return one if one == other else None
    except (ValueError, ArithmeticError):
        return None


def parse_time(text: str) -> float:
    """One date and time, in seconds since 1970. Raises ValueError."""
    times = Times(day_first=False)
    times.add(pa.array([re.sub(r"(?<=[ T])(\d\d?:\d\d)(?=Z?$)", r"\1:00", text.strip())]))
    return float(times.finish()[0])


def format_time(seconds: Any) -> Any:
    """ISO 8601 to the second, for one time or an array of them."""
    return np.datetime_as_string(np.asarray(seconds).astype(np.int64).astype("datetime64[s]"))
