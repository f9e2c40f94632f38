"""What the surface world tells beyond observations: the true voyage, and the picture from the bridge."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from marine_agents.sim import host
from marine_agents.sim.worlds import Worlds

Floats = NDArray[np.float64]

OUTCOMES = ("underway", "arrived", "collided", "grounded", "left_area", "timed_out")
VESSELS = ("imazu", "otter", "viknes")  # in the order of the setting `vessel`
CELLS_PER_SAFE_DISTANCE = 3


@dataclass(frozen=True)
class Voyage:
    """One episode as it truly was. Positions are north and east in metres; ship 0 is own ship."""

    outcome: str
    time_s: Floats  # [T]: the start, then the end of each decision
    ships: Floats  # [T, S, 4]: north, east, course and speed over the ground; NaN while a ship is absent
    rudder_share: Floats  # [T], of the rudder's limit
    ordered_course_deg: Floats  # [T]
    masked_orders: Floats  # [T]: how many the shield masks for the next decision
    ship_names: list[str]  # [S]; empty where a ship has none
    lengths_m: Floats  # [S]
    route: Floats  # [W, 2]: the start, then each waypoint
    reefs: Floats  # [R, 3]: centre and radius
    shore: Floats  # [E, 4]: each edge's two ends
    area: Floats  # [2, 2]: the south-west and north-east corners
    current_mps: Floats  # [2]
    vessel: str
    safe_distance_m: float
    decision_s: float
    arrival_radius_m: float


@dataclass(frozen=True)
class Situation:
    """What is known aboard at a decision. Course and speed are over the ground."""

    time_s: float
    north_m: float
    east_m: float
    course_deg: float
    speed_mps: float
    heading_deg: float
    turn_rate_deg_per_s: float
    rudder_deg: float
    length_m: float
    safe_distance_m: float
    decision_s: float
    waypoint_north_m: float
    waypoint_east_m: float
    tracks: Floats  # [K, 6]: ship number, north, east, north and east velocity, length; the tracker's estimates
    reefs: Floats  # [R, 3], those nearby
    shore: Floats  # [E, 4], those nearby and the area's four edges


def voyage(worlds: Worlds, index: int) -> Voyage:
    """The world's present or just-ended episode. Needs `record=True`."""
    rows = worlds.recording(index)
    layout = _ask("layout", worlds, index, lengths_m=(), route=(2,), reefs=(3,), shore=(4,), area=(2,), current_mps=())
    return Voyage(
        **{**layout, "outcome": OUTCOMES[layout["outcome"]]},
        time_s=rows[:, 0],
        rudder_share=rows[:, 1],
        ordered_course_deg=rows[:, 2],
        masked_orders=rows[:, 3],
        ships=rows[:, 4:].reshape(len(rows), -1, 4),
    )


def situation(worlds: Worlds, index: int) -> Situation:
    return Situation(**_ask("situation", worlds, index, tracks=(6,), reefs=(3,), shore=(4,)))


def _ask(method: str, worlds: Worlds, index: int, **row_shapes: tuple[int, ...]) -> dict[str, Any]:
    reply = host.ask(method, handle=worlds.handle, index=worlds.checked_index(index))
    for name, shape in row_shapes.items():
        reply[name] = np.frombuffer(bytes.fromhex(reply[name])).reshape(-1, *shape)
    return reply
