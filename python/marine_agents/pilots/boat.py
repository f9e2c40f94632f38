"""A trained policy aboard a real boat."""

import math
from collections import OrderedDict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np

from marine_agents.errors import InputError
from marine_agents.pilots.loading import load_policy
from marine_agents.sim.bridge import MAX_TRACKS, Bridge


@dataclass(frozen=True)
class Detection:
    """One sighting of another ship, on the plane of the passage plan."""

    ship: Hashable  # any name that stays with the ship, such as her MMSI
    time_s: float
    north_m: float
    east_m: float
    length_m: float
    noise_m: float = 0.0  # the position's standard deviation, on each axis


class Plan(Protocol):
    def to_text(self) -> str: ...


class Helm:
    """Turns own state and detections into course orders, through the tracker, chart and shield of evaluation.

    `plan` is a `Scenario`, which gives the route, reefs, shore, current, safe distance and own ship. Its
    other ships are ignored. Call `steer` once every `decision_s` seconds.
    """

    def __init__(self, plan: Plan, model: str | Path = "pretrained", shield: bool = True) -> None:
        self._policy = load_policy(model, "Usv", threads=1)
        if self._policy.settings.behavior != "Usv":
            raise InputError(f"{model} steers under water. Give a surface model.")
        self._bridge = Bridge(plan.to_text(), {**self._policy.settings.values, "shield": float(shield)})
        self._policy.check_fit(self._bridge.spec)
        self._tracks: OrderedDict[Hashable, int] = OrderedDict()  # the ship seen longest ago comes first
        self._time_s = -math.inf
        self.decision_s: float = self._bridge.decision_s
        self.overruled = False  # whether the shield changed the last order

    def steer(
        self,
        time_s: float,
        north_m: float,
        east_m: float,
        heading_deg: float,
        detections: Iterable[Detection] = (),
        turn_rate_deg_per_s: float = 0.0,
        rudder_deg: float = 0.0,
    ) -> float:
        """The course over the ground to steer, in degrees from north. `detections` are those since the last call."""
        if not time_s > self._time_s:
            raise InputError(f"time_s must rise from call to call, but {time_s} follows {self._time_s}.")
        sightings = sorted(detections, key=lambda seen: seen.time_s)
        if sightings and sightings[-1].time_s > time_s + self.decision_s:
            raise InputError(f"A detection at {sightings[-1].time_s} s is later than time_s. Use one clock for both.")
        bridge = self._bridge
        bridge.detect(
            [
                (self._track_of(seen.ship), seen.time_s, seen.north_m, seen.east_m, seen.noise_m, seen.length_m)
                for seen in sightings
            ]
        )
        bridge.observe(time_s, north_m, east_m, heading_deg, turn_rate_deg_per_s, rudder_deg)
        self._time_s = time_s
        decision = self._policy.act(bridge.chart, bridge.vector, bridge.mask)
        self.overruled = bool(np.any(decision.overruled))
        return bridge.order(decision.actions.item())

    def _track_of(self, ship: Hashable) -> int:
        if ship not in self._tracks:
            full = len(self._tracks) == MAX_TRACKS
            self._tracks[ship] = self._tracks.popitem(last=False)[1] if full else len(self._tracks)
        self._tracks.move_to_end(ship)
        return self._tracks[ship]
