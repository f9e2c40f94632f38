"""The Sim's tracker, chart and shield, fed from outside and not from a simulated world."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from marine_agents.errors import InputError
from marine_agents.sim import host
from marine_agents.sim.settings import encode_parameters
from marine_agents.sim.worlds import WorldSpec

MAX_TRACKS = 1000


class Bridge:
    """`scenario` is text in the scenario format, which gives own ship, the route and the reefs.

    `observe` fills `chart`, `vector` and `mask`, which are shaped as those of one of `Worlds`.
    """

    def __init__(self, scenario: str, parameters: Mapping[str, float]) -> None:
        created = host.ask("create_bridge", scenario=scenario, parameters=encode_parameters("Usv", parameters))
        self._handle = created["handle"]
        self.close = host.release_with(self, self._handle)
        self.spec = WorldSpec(**created["spec"])
        self.decision_s: float = created["decision_s"]
        self.chart, self.vector, self.mask = self.spec.empty_observations(1)

    def detect(self, detections: ArrayLike) -> None:
        """Rows of: an index from 0 that names the ship, time_s, north_m, east_m, noise_m, length_m."""
        rows = np.ascontiguousarray(detections, np.float64).reshape(-1, 6)
        if not np.isfinite(rows).all() or (rows[:, [0, 4, 5]] < 0).any() or (rows[:, 0] >= MAX_TRACKS).any():
            raise InputError(f"A detection needs finite numbers, no negative size, and an index under {MAX_TRACKS}.")
        host.call("bridge_detect", handle=self._handle, detections=rows)

    def observe(
        self,
        time_s: float,
        north_m: float,
        east_m: float,
        heading_deg: float,
        turn_rate_deg_per_s: float = 0.0,
        rudder_deg: float = 0.0,
    ) -> None:
        own = np.array([time_s, north_m, east_m, heading_deg, turn_rate_deg_per_s, rudder_deg], np.float64)
        if not np.isfinite(own).all():
            raise InputError("Own ship's state must be finite numbers.")
        host.call("bridge_observe", handle=self._handle, own=own, chart=self.chart, vector=self.vector, mask=self.mask)

    def order(self, action: float) -> float:
        """Gives the order that an action means, and returns its course in degrees from north."""
        return host.ask("bridge_order", handle=self._handle, action=float(action))
