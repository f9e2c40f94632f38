"""Dates and times, however they are spelt, as seconds since 1970 in UTC."""

import re
from datetime import date, datetime
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from dateutil import parser as date_parser

from marine_agents.tables.cells import BadCell, Cells, Floats, Growing, Numbers, to_floats

_MOMENT = (
    r"(?i)^(?P<day>.*?\d),?[ T]+(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d):(?P<second>[0-6]\d(?:\.\d+)?)"
    r" ?(?P<half>[ap]m)? ?(?:Z|UTC|GMT)?(?:(?P<sign>[-+])(?P<zone_hours>\d\d):?(?P<zone_minutes>\d\d)?)?$"
)
_MAX_DAYS = 40_000
_DAY_S = 86_400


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
        np.nan_to_num(to_floats(parts.field(name)))
        for name in ("hour", "minute", "second", "zone_hours", "zone_minutes")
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
