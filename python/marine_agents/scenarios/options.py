"""The user's choices on how a source is read."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from marine_agents.errors import InputError
from marine_agents.scenarios.model import SAFE_DISTANCE_RANGE_M
from marine_agents.sim.surface import VESSELS

MAX_MINUTES = 24 * 60


@dataclass(frozen=True)
class ScenarioOptions:
    """None leaves a matter to the source."""

    safe_distance_m: float | None = None
    vessel: str | None = None
    shore: Path | None = None  # GeoJSON, for sources in latitude and longitude
    mmsi: int | None = None  # AIS: the vessel whose place the pilot takes
    start: str | None = None  # AIS: when it does so, in UTC
    minutes: float | None = None  # AIS: how much of that vessel's track becomes the route
    passes: int | None = None  # AIS: in place of mmsi and start, replay this many of the closest passes

    def __post_init__(self) -> None:
        least, most = SAFE_DISTANCE_RANGE_M
        if self.safe_distance_m is not None and not least <= self.safe_distance_m <= most:
            raise InputError(f"--safe-distance must be from {least:g} to {most:,.0f} m, not {self.safe_distance_m:g}.")
        if self.vessel is not None and self.vessel.lower() not in VESSELS:
            raise InputError(f"--vessel must be one of {', '.join(VESSELS)}, not '{self.vessel}'.")
        if self.minutes is not None and not 0.1 <= self.minutes <= MAX_MINUTES:
            raise InputError(f"--minutes must be from 0.1 to {MAX_MINUTES:,}, not {self.minutes:g}.")
        if self.passes is not None and self.passes < 1:
            raise InputError(f"--passes must be 1 or more, not {self.passes}.")
        if self.passes is not None and (self.mmsi, self.start, self.minutes) != (None, None, None):
            raise InputError("--passes chooses vessels and times itself. Leave out --mmsi, --start and --minutes.")

    @property
    def chooses_from_ais(self) -> bool:
        return (self.mmsi, self.start, self.minutes, self.passes) != (None, None, None, None)

    @property
    def overrides(self) -> dict[str, Any]:
        """The fields of a Scenario that the user has set."""
        fields = {"safe_distance_m": self.safe_distance_m, "vessel": self.vessel and self.vessel.lower()}
        return {name: value for name, value in fields.items() if value is not None}
