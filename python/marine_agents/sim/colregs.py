"""The Sim's judge of encounters, run over any tracks."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from marine_agents.sim import host

# By their bits in the Sim's Clause.
CLAUSES = ("first_turn", "passing_side", "crossed_ahead", "hold_course", "port_turn", "safe_distance")


@dataclass(frozen=True)
class JudgedEncounter:
    ship: int
    type: str
    entry_s: float
    entry_range_m: float
    release_s: float | None
    first_action_s: float | None  # the first turn of over 5 degrees; it may come after the closest approach
    first_action_range_m: float | None
    closest_s: float
    closest_m: float
    alpha_deg: float  # at the closest approach: our bearing from the target's bow
    beta_deg: float  # and the target's from ours
    end_s: float
    open_at_end: bool
    failed: tuple[str, ...]
    excused: tuple[str, ...]


def judge(
    time_s: ArrayLike,
    ships: ArrayLike,
    safe_distance_m: float,
    reefs: ArrayLike = (),
    shore: ArrayLike = (),
    profile: int = 0,
    restricted_visibility: bool = False,
) -> list[JudgedEncounter]:
    """Own ship's encounters in order of entry. The arrays are laid out as in a `Voyage`; times may be uneven."""
    times = np.ascontiguousarray(time_s, np.float64)
    tracks = np.ascontiguousarray(ships, np.float64).reshape(len(times), -1, 4)
    rows = host.ask(
        "judge",
        time_s=times,
        ships=tracks,
        ship_count=tracks.shape[1],
        safe_distance_m=float(safe_distance_m),
        reefs=np.ascontiguousarray(reefs, np.float64).reshape(-1, 3),
        shore=np.ascontiguousarray(shore, np.float64).reshape(-1, 4),
        profile=int(profile),
        restricted_visibility=bool(restricted_visibility),
    )
    judged = [JudgedEncounter(**{**row, **{key: _names(row[key]) for key in ("failed", "excused")}}) for row in rows]
    return sorted(judged, key=lambda encounter: (encounter.entry_s, encounter.ship))


def _names(bits: int) -> tuple[str, ...]:
    return tuple(name for bit, name in enumerate(CLAUSES) if bits >> bit & 1)
