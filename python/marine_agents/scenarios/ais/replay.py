"""A scenario in which the pilot takes one vessel's place, and the others do what they did."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import shapely

from marine_agents.scenarios.ais.listing import list_passes
from marine_agents.scenarios.ais.passes import DEFAULT_WITHIN_M, find_passes
from marine_agents.scenarios.ais.reports import read_tracks
from marine_agents.scenarios.ais.tracks import AT_REST_M, MAX_GAP_S, MAX_SPEED_MPS, Floats, Tracks
from marine_agents.scenarios.model import (
    DEFAULT_SAFE_DISTANCE_M,
    MAX_SHIPS,
    OwnShip,
    Scenario,
    Ship,
    Vessel,
)
from marine_agents.scenarios.options import ScenarioOptions
from marine_agents.scenarios.projection import LocalPlane
from marine_agents.scenarios.validation import naming
from marine_agents.sim.surface import CELLS_PER_SAFE_DISTANCE
from marine_agents.tables import format_time, parse_time

DEFAULT_MINUTES = 20.0
# Traffic is kept for this many times the route's duration, since a pilot may take a longer way.
TRAFFIC_DURATIONS = 3
# A vessel shorter than this handles more like the boat than like the ship.
BOAT_LENGTH_M = 60.0
# Those that report no length are mostly small craft.
UNREPORTED_LENGTH_M = 15.0


@dataclass(frozen=True)
class Takeover:
    """The vessel whose place the pilot takes, from when, and for how much of its track."""

    mmsi: int
    start_s: float
    minutes: float


def read_replays(path: Path, options: ScenarioOptions) -> list[tuple[Scenario, LocalPlane]]:
    with naming(path):
        if options.mmsi is None and options.passes is None:
            raise ValueError(
                "choose the vessel whose place the pilot takes with --mmsi and --start, or replay the closest passes "
                "with --passes N. `marine passes` lists them"
            )
        with naming("--start"):
            start_s = None if options.start is None else parse_time(options.start)
    tracks = read_tracks(path)
    stem = path.stem if path.suffix.lower() in (".csv", ".tsv") else Path(path.stem).stem
    with naming(path):
        if options.mmsi is not None:
            start_s = _times_under_way(tracks, options.mmsi)[0] if start_s is None else start_s
            return [replay(tracks, Takeover(options.mmsi, start_s, options.minutes or DEFAULT_MINUTES), stem, options)]
        passes = find_passes(tracks).head(options.passes)
        if passes.empty:
            raise ValueError(f"no two vessels under way pass within {DEFAULT_WITHIN_M:g} m. Choose one with --mmsi")
        return [
            replay(tracks, Takeover(row.mmsi, parse_time(row.start), row.minutes), f"{stem}-pass-{number}", options)
            for number, row in enumerate(list_passes(tracks, passes).itertuples(), 1)
        ]


def replay(tracks: Tracks, takeover: Takeover, name: str, options: ScenarioOptions) -> tuple[Scenario, LocalPlane]:
    leg = _leg_under_way(tracks, takeover)
    start_s = takeover.start_s
    duration_s = min(takeover.minutes * 60, float(tracks.spell_under_way(leg)[1]) - start_s)
    plane = _plane_at(tracks, leg, start_s)
    sailed = _fixes(tracks, tracks.track_of(leg), plane, start_s, duration_s)[:, 1:]
    sailed[0] = 0
    cell_m = options.overrides.get("safe_distance_m", DEFAULT_SAFE_DISTANCE_M) / CELLS_PER_SAFE_DISTANCE
    line = shapely.LineString(sailed)
    route = line.simplify(min(cell_m, line.length / 20))  # so that a short loop does not shrink to a point

    length_m = _length_m(tracks, takeover.mmsi)
    own = OwnShip(
        north_m=0,
        east_m=0,
        heading_deg=float(tracks.course_on(leg, start_s)),
        speed_mps=route.length / duration_s,
        length_m=length_m,
    )
    vessel: Vessel = "viknes" if length_m < BOAT_LENGTH_M else "imazu"
    alone = Scenario(name=name, own=own, route=list(route.coords)[1:], **{"vessel": vessel, **options.overrides})
    ships = _traffic(tracks, takeover, plane, TRAFFIC_DURATIONS * duration_s, route, alone.surroundings_m)
    return alone.changed(ships=ships), plane


def _times_under_way(tracks: Tracks, mmsi: int) -> Floats:
    """When each of a vessel's legs under way begins."""
    own = np.flatnonzero(tracks.mmsi == mmsi)
    if not len(own):
        raise ValueError(f"--mmsi: the file has no track of {mmsi}. `marine passes` lists vessels that meet")
    fixes = slice(tracks.first[own[0]], tracks.last[own[-1]])
    times_s = tracks.time_s[fixes][tracks.under_way[fixes]]
    if not len(times_s):
        raise ValueError(f"--mmsi: {tracks.label(mmsi)} is never under way. Choose a vessel that moves")
    return times_s


def _leg_under_way(tracks: Tracks, takeover: Takeover) -> int:
    mmsi, start_s = takeover.mmsi, takeover.start_s
    times_s = _times_under_way(tracks, mmsi)
    heard = np.flatnonzero((tracks.mmsi == mmsi) & (tracks.start_s <= start_s) & (start_s < tracks.end_s))
    legs = tracks.leg_at(heard, np.array([start_s]))
    if not tracks.under_way[legs].any():
        nearest = format_time(math.ceil(times_s[np.abs(times_s - start_s).argmin()]))
        state = "not under way" if len(heard) else "not heard"
        raise ValueError(f"--start: {tracks.label(mmsi)} is {state} at {format_time(start_s)} UTC. Try {nearest}")
    return int(legs[0])


def _plane_at(tracks: Tracks, leg: int, time_s: float) -> LocalPlane:
    times_s, ends = tracks.time_s[leg : leg + 2], slice(leg, leg + 2)
    longitude = np.interp(time_s, times_s, np.unwrap(tracks.longitude[ends], period=360))
    return LocalPlane(float(np.interp(time_s, times_s, tracks.latitude[ends])), float(longitude))


def _fixes(tracks: Tracks, track: int, plane: LocalPlane, start_s: float, duration_s: float) -> Floats:
    """[N, 3] time, north and east: the part of a track that lies in a span of time, from the span's start."""
    first = tracks.first[track]
    times_s = tracks.time_s[first : tracks.last[track] + 1] - start_s
    low = max(int(np.searchsorted(times_s, 0, side="right")) - 1, 0)
    high = min(int(np.searchsorted(times_s, duration_s)) + 1, len(times_s))
    points = plane.points(tracks.latitude[first + low : first + high], tracks.longitude[first + low : first + high])
    clipped_s = np.unique(np.clip(times_s[low:high], 0, duration_s))
    return np.column_stack([clipped_s, *(np.interp(clipped_s, times_s[low:high], axis).round(2) for axis in points.T)])


def _traffic(
    tracks: Tracks, takeover: Takeover, plane: LocalPlane, duration_s: float, route: shapely.LineString, reach_m: float
) -> list[Ship]:
    start_s = takeover.start_s
    present = np.flatnonzero(
        (tracks.mmsi != takeover.mmsi) & (tracks.start_s < start_s + duration_s) & (tracks.end_s > start_s)
    )
    legs = tracks.leg_at(present, np.array([start_s]))
    ranges_m = np.linalg.norm(plane.points(tracks.latitude[legs], tracks.longitude[legs]), axis=1)
    near = []
    for track in present[ranges_m <= route.length + reach_m + MAX_SPEED_MPS * (duration_s + MAX_GAP_S)]:
        fixes = _fixes(tracks, track, plane, start_s, duration_s)
        if np.ptp(fixes[:, 1:], axis=0).max() < AT_REST_M:  # a moored vessel's fixes wander, but it has no course
            fixes = np.column_stack([fixes[[0, -1], 0], np.tile(np.median(fixes[:, 1:], axis=0).round(2), (2, 1))])
        if (distance_m := route.distance(shapely.linestrings(fixes[:, 1:]))) <= reach_m:
            near.append((distance_m, int(tracks.mmsi[track]), fixes))
    nearest = sorted(near, key=lambda found: found[0])[:MAX_SHIPS]
    nearest.sort(key=lambda found: (tracks.particulars.at[found[1], "first_row"], found[2][0, 0]))
    return [
        Ship(name=tracks.label(mmsi), length_m=_length_m(tracks, mmsi), leaves=True, fixes=fixes.tolist())
        for _, mmsi, fixes in nearest
    ]


def _length_m(tracks: Tracks, mmsi: int) -> float:
    length_m = float(tracks.particulars.at[mmsi, "length_m"])
    return UNREPORTED_LENGTH_M if math.isnan(length_m) else length_m
