"""Latitude and longitude as metres on a plane."""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from marine_agents.scenarios.units import Point, along, course_between

if TYPE_CHECKING:
    from pyproj import Geod


@cache
def ellipsoid() -> "Geod":
    from pyproj import Geod

    return Geod(ellps="WGS84")


@dataclass(frozen=True)
class LocalPlane:
    """The azimuthal equidistant projection about one point, from which ranges and bearings are exact.

    It has no zones and no seam, so a situation looks the same anywhere on the globe.
    """

    latitude: float
    longitude: float

    def point(self, latitude: float, longitude: float) -> Point:
        bearing_deg, _, range_m = ellipsoid().inv(self.longitude, self.latitude, longitude, latitude)
        return along(bearing_deg, range_m)

    def points(self, latitudes: NDArray[Any], longitudes: NDArray[Any]) -> NDArray[np.float64]:
        """An [N, 2] array of north and east."""
        origin = np.full(len(latitudes), self.longitude), np.full(len(latitudes), self.latitude)
        bearing_deg, _, range_m = ellipsoid().inv(*origin, longitudes, latitudes)
        bearing = np.radians(bearing_deg)
        return np.column_stack([range_m * np.cos(bearing), range_m * np.sin(bearing)])

    def course(self, latitude: float, longitude: float, true_course_deg: float) -> float:
        """A true course on the plane, whose north is true north only on the origin's meridian."""
        if (latitude, longitude) == (self.latitude, self.longitude):
            return true_course_deg
        ahead_longitude, ahead_latitude, _ = ellipsoid().fwd(longitude, latitude, true_course_deg, 1000.0)
        return course_between(self.point(latitude, longitude), self.point(ahead_latitude, ahead_longitude))
