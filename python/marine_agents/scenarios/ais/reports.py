"""Reads AIS reports in the columns of MarineCadastre and of the Danish Maritime Authority."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from marine_agents.errors import InputError
from marine_agents.scenarios.ais.tracks import Tracks
from marine_agents.scenarios.model import one_line
from marine_agents.tables import Column, read_table

# ITU-R M.1371's marks for "not available".
_NO_LATITUDE = 91
_NO_LONGITUDE = 181
_NO_COURSE = 360
# Course is 12 bits of tenths, which MarineCadastre's older files read as signed.
_COURSE_WRAP_DEG = 409.6
_NOT_A_VESSEL = r"(?i)base station|aton|airborne|search and rescue|man overboard|emergency"

_COLUMNS = (
    Column("BaseDateTime", "time", ("Timestamp", "DateTime", "Time"), day_first_header="# Timestamp"),
    Column("MMSI", limits=(0, 2**31 - 1)),
    Column("LAT", aliases=("Latitude",)),
    Column("LON", aliases=("Longitude",)),
    Column("COG", required=False, may_be_empty=True, limits=(-_COURSE_WRAP_DEG, 511)),
    Column("Length", required=False, may_be_empty=True, limits=(0, 10_000)),
    Column("VesselName", "text", ("Name",), required=False, may_be_empty=True),
    Column("Type of mobile", "text", required=False, may_be_empty=True),
)
# Faster reports add nothing to a track but size.
_LEAST_INTERVAL_S = 10


def read_tracks(path: Path) -> Tracks:
    tracks = Tracks(*_sorted_fixes(path))
    if not len(tracks.mmsi):
        raise InputError(f"{path}: no MMSI has two positions close enough in time to make a track.")
    return tracks


def _sorted_fixes(path: Path) -> tuple[dict[str, NDArray[Any]], pd.DataFrame]:
    """Each column is let go once it is used, to keep the peak of memory low."""
    table = dict(read_table(path, _COLUMNS).items())
    usable = _usable(path, table)
    mmsi, time_s = table.pop("MMSI").to_numpy(np.int32), table.pop("BaseDateTime").to_numpy()
    order = np.lexsort((time_s, mmsi)).astype(np.int32)
    order = order[usable[order]]
    mmsi, time_s = mmsi[order], time_s[order]
    first = np.diff(mmsi, prepend=-1) != 0
    particulars = _particulars(table, order, mmsi, np.flatnonzero(first))
    kept = first | (np.diff(time_s // _LEAST_INTERVAL_S, prepend=0) != 0)
    order, mmsi, time_s = order[kept], mmsi[kept], time_s[kept]
    reported = table.pop("COG").to_numpy(np.float32)[order] if "COG" in table else np.full(len(order), np.nan, "f4")
    fixes = {"mmsi": mmsi, "time_s": time_s, "course_deg": _courses(reported)}
    fixes["latitude"] = table.pop("LAT").to_numpy()[order]
    fixes["longitude"] = table.pop("LON").to_numpy()[order]
    return fixes, particulars


def _usable(path: Path, table: dict[str, pd.Series]) -> NDArray[np.bool_]:
    latitude, longitude, mmsi = (table[name].to_numpy() for name in ("LAT", "LON", "MMSI"))
    usable = (latitude != _NO_LATITUDE) & (longitude != _NO_LONGITUDE)
    if "Type of mobile" in table:
        kinds = table["Type of mobile"].cat
        usable &= ~np.asarray(kinds.categories.str.contains(_NOT_A_VESSEL))[kinds.codes]
    for name, values, bad, fix in (
        ("LAT", latitude, np.abs(latitude) > 90, "a latitude, from -90 to 90"),
        ("LON", longitude, np.abs(longitude) > 180, "a longitude, from -180 to 180"),
        ("MMSI", mmsi, mmsi != np.floor(mmsi), "a whole number"),
    ):
        if len(found := np.flatnonzero(bad & usable)):
            row = table[name].index[found[0]]
            raise InputError(f"{path}, row {row}, column {name}: {values[found[0]]:g} is not {fix}.")
    if not usable.any():
        raise InputError(f"{path}: no row has a vessel's position in LAT and LON.")
    return usable


def _courses(reported: NDArray[np.float32]) -> NDArray[np.float32]:
    course_deg = np.round(np.where(reported < 0, reported + _COURSE_WRAP_DEG, reported), 2)
    course_deg[course_deg >= _NO_COURSE] = np.nan
    return course_deg


def _particulars(
    table: dict[str, pd.Series], order: NDArray[Any], mmsi: NDArray[Any], starts: NDArray[Any]
) -> pd.DataFrame:
    """Static data comes in only some of a vessel's rows, so each vessel takes the last that it reported."""

    def last_given(given: NDArray[np.bool_]) -> NDArray[Any]:
        return order[np.maximum(np.maximum.reduceat(np.arange(len(order)) * given[order], starts), starts)]

    particulars = pd.DataFrame(
        {"name": "", "length_m": np.nan, "first_row": np.minimum.reduceat(order, starts)}, index=mmsi[starts]
    )
    if "Length" in table:
        lengths = table.pop("Length").to_numpy()
        chosen = lengths[last_given(lengths > 0)]
        particulars["length_m"] = np.where(chosen > 0, chosen, np.nan)
    if "VesselName" in table:
        names = table.pop("VesselName")
        particulars["name"] = [one_line(name) for name in names.array[last_given((names != "").to_numpy())]]
    return particulars
