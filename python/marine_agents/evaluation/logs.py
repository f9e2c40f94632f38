"""Reads anyone's tracks: a file from `marine evaluate --tracks`, or the log of a sea trial."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from marine_agents.errors import InputError
from marine_agents.evaluation.results import Episode, Floats, Layout
from marine_agents.evaluation.scoring import score_tracks
from marine_agents.evaluation.summary import Evaluation
from marine_agents.scenarios import ScenarioOptions
from marine_agents.scenarios.model import one_line
from marine_agents.scenarios.projection import LocalPlane
from marine_agents.scenarios.units import KNOT_MPS
from marine_agents.tables import Column, read_table

MAX_SHIPS = 1001
MAX_STATES = 20_000_000  # ships x times, in one episode

_MOST_PIECES = 32
_OWN_NAMES = ("0", "own", "own ship", "ownship")
_CLOCK_TIME_S = 1e8  # later than this is a date, and results count from own ship's first row
_METRES = (-1e8, 1e8)
_COLUMNS = (
    Column("pilot", "text", required=False),
    Column("episode", "text", required=False),
    Column("ship", "text", ("ship_id", "mmsi", "vessel")),
    Column("time_s", "time", ("seconds", "time", "timestamp", "datetime", "time_utc"), limits=(-1e11, 1e11),
           or_seconds=True),
    Column("north_m", aliases=("north", "northing"), required=False, limits=_METRES),
    Column("east_m", aliases=("east", "easting"), required=False, limits=_METRES),
    Column("latitude", aliases=("lat", "latitude_deg", "lat_deg"), required=False, limits=(-90, 90)),
    Column("longitude", aliases=("lon", "longitude_deg", "lon_deg"), required=False, limits=(-180, 360)),
    Column("heading_deg", aliases=("heading", "course_deg", "course", "cog"), required=False, may_be_empty=True,
           limits=(-360, 360)),
    Column("speed_mps", required=False, may_be_empty=True, limits=(0, 1000)),
    Column("speed_kn", aliases=("sog_kn",), required=False, may_be_empty=True, limits=(0, 2000)),
)  # fmt: skip


@dataclass(frozen=True)
class Log:
    """One episode, with every ship brought to the same times."""

    pilot: str
    name: str
    ship_names: tuple[str, ...]
    time_s: Floats
    ships: Floats


def score_file(path: Path, safe_distance_m: float, own: str | None = None) -> list[Evaluation]:
    """One evaluation for each pilot in the file."""
    ScenarioOptions(safe_distance_m=safe_distance_m)  # checks its range
    episodes: dict[str, list[Episode]] = {}
    for log in read_logs(path, safe_distance_m, own):
        layout = Layout(safe_distance_m, log.ship_names)
        episodes.setdefault(log.pilot, []).append(score_tracks(log.name, log.time_s, log.ships, layout))
    first = next(iter(episodes.values()))
    order = {episode.name: place for place, episode in enumerate(first)}
    for pilot, own_episodes in episodes.items():
        if {episode.name for episode in own_episodes} != set(order):
            raise InputError(f"{path}: pilot {pilot} has other episodes than the first. Score each in its own file.")
        own_episodes.sort(key=lambda episode: order[episode.name])
    return [Evaluation(pilot, path.name, {"safe_distance_m": safe_distance_m}, its) for pilot, its in episodes.items()]


def read_logs(path: Path, stride_m: float, own: str | None = None) -> Iterator[Log]:
    """`stride_m` is about the most that a ship may move between two times. `own` names own ship, if not ship 0."""
    table = read_table(path, _COLUMNS)
    on_plane = {"north_m", "east_m"} <= set(table)
    if not on_plane and not {"latitude", "longitude"} <= set(table):
        raise InputError(f"{path}: the header needs columns north_m and east_m, or latitude and longitude.")
    if "speed_mps" not in table and "speed_kn" in table:
        table["speed_mps"] = table["speed_kn"] * KNOT_MPS
    position = ["north_m", "east_m"] if on_plane else ["latitude", "longitude"]
    rows = table.reindex(columns=["time_s", *position, "heading_deg", "speed_mps"]).to_numpy(np.float64)
    for label in ("pilot", "episode"):
        if label not in table:
            table[label] = pd.Categorical.from_codes(np.zeros(len(table), np.int8), [path.stem])
    for label in ("pilot", "episode", "ship"):
        table[label] = _tidied(table[label], numbers=label == "ship")
    ship_codes, ship_names = table["ship"].cat.codes.to_numpy(), list(table["ship"].cat.categories)
    groups = table.groupby(["pilot", "episode"], sort=False, observed=True).indices
    for (pilot, name), members in sorted(groups.items(), key=lambda group: group[1][0]):
        place = f"{path}, episode {name}" if len(groups) > 1 else str(path)
        tracks = {}
        for code in pd.unique(ship_codes[members]):
            its = members[ship_codes[members] == code]
            tracks[ship_names[code]] = _in_time_order(rows[its], table.index[its], f"{path}, ship {ship_names[code]}")
            if len(tracks) > MAX_SHIPS:
                raise InputError(f"{place}: has more than {MAX_SHIPS:,} ships. Leave out those that are far away.")
        names = _numbered(list(tracks), own, place)
        if not on_plane:
            plane = LocalPlane(*tracks[names[0]][0, 1:3])
            for track in tracks.values():
                _project(track, plane)
        time_s, ships = _at_common_times([tracks.get(ship) for ship in names], stride_m, place)
        yield Log(pilot, name, names, time_s - (time_s[0] if time_s[0] > _CLOCK_TIME_S else 0), ships)


def _tidied(labels: pd.Series, numbers: bool) -> pd.Categorical:
    """Names on one line. A ship saved as 1.0 is ship 1."""
    names = [one_line(name) for name in labels.cat.categories]
    codes, distinct = pd.factorize(pd.Index([re.sub(r"^(\d+)[.,]0*$", r"\1", n) if numbers else n for n in names]))
    return pd.Categorical.from_codes(codes[labels.cat.codes], distinct)


def _in_time_order(track: Floats, row_numbers: pd.Index, place: str) -> Floats:
    order = np.argsort(track[:, 0], kind="stable")
    track = track[order]
    repeated = np.diff(track[:, 0]) == 0
    moved = np.flatnonzero(repeated & np.diff(track[:, 1:3], axis=0).any(axis=1))
    if len(moved):
        first, second = row_numbers[order[moved[0] : moved[0] + 2]]
        raise InputError(
            f"{place}: rows {first} and {second} put it in two places at one time. "
            "Give finer times, or tell voyages apart by a column named episode."
        )
    return track[np.append(True, ~repeated)]


def _numbered(names: list[str], own: str | None, place: str) -> tuple[str, ...]:
    """Own ship first. Ships that the file counts from 0 keep their numbers, even if some have no rows."""
    wanted = _OWN_NAMES if own is None else (own.strip().lower(),)
    own_name = own if own in names else next((name for name in names if name.lower() in wanted), None)
    if own_name is None:
        some = ", ".join(names[:10]) + (", ..." if len(names) > 10 else "")
        raise InputError(f"{place}: column ship has no ship {own or 0}. Name own ship with --own: one of {some}.")
    counted = [str(number) for number in range(MAX_SHIPS)]
    if own_name == "0" and set(names) <= set(counted):
        return tuple(counted[: max(map(int, names)) + 1])
    return (own_name, *(name for name in names if name != own_name))


def _project(track: Floats, plane: LocalPlane) -> None:
    track[:, 3] = [plane.course(*row[1:4]) if np.isfinite(row[3]) else np.nan for row in track]
    track[:, 1:3] = plane.points(track[:, 1], track[:, 2])


def _at_common_times(tracks: list[Floats | None], stride_m: float, place: str) -> tuple[Floats, Floats]:
    """Every time at which some ship reported while own ship did. A ship is absent outside her own reports."""
    own = tracks[0]
    if own is None or len(own) < 2:
        raise InputError(f"{place}: own ship needs rows at two or more times.")
    time_s = np.unique(np.concatenate([track[:, 0] for track in tracks if track is not None]))
    time_s = time_s[(time_s >= own[0, 0]) & (time_s <= own[-1, 0])]
    # Sparse reports are filled in, or a whole encounter could pass between two of them.
    fastest_mps = max(_speeds(track).max(initial=0) for track in tracks if track is not None)
    pieces = np.clip(np.ceil(np.diff(time_s) * fastest_mps / stride_m), 1, _MOST_PIECES).astype(np.int64)
    count = int(pieces.sum()) + 1
    if count * len(tracks) > MAX_STATES:
        raise InputError(
            f"{place}: {len(tracks):,} ships at {count:,} times are past the limit of {MAX_STATES:,} states. "
            "Split the log into episodes, or thin it."
        )
    time_s = np.interp(np.arange(count), np.append(0, np.cumsum(pieces)), time_s)
    ships = np.full((len(time_s), len(tracks), 4), np.nan)
    for number, track in enumerate(tracks):
        if track is None:
            continue
        present = (time_s >= track[0, 0]) & (time_s <= track[-1, 0])
        if number and not present.any() and all(other is own or other is track for other in tracks):
            raise InputError(f"{place}: the two ships' times do not overlap. Put them on one clock.")
        _fill_motion(track)
        track[:, 3] = np.unwrap(track[:, 3], period=360)
        for column in range(4):
            ships[present, number, column] = np.interp(time_s[present], track[:, 0], track[:, column + 1])
    ships[..., 2] %= 360
    return time_s, ships


def _speeds(track: Floats) -> Floats:
    return np.hypot(*np.diff(track[:, 1:3], axis=0).T) / np.diff(track[:, 0])


def _fill_motion(track: Floats) -> None:
    """Where the log gives no heading or speed, takes them from the positions."""
    unknown = np.isnan(track[:, 3:])
    if unknown.any():
        north, east = np.gradient(track[:, 1:3], track[:, 0], axis=0).T if len(track) > 1 else np.zeros((2, 1))
        speed = np.hypot(north, east)
        # A ship that lies still keeps the course that she had.
        course = pd.Series(np.degrees(np.arctan2(east, north))).where(speed > 0).ffill().bfill().fillna(0.0)
        track[:, 3:][unknown] = np.column_stack([course, speed])[unknown]
