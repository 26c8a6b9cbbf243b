"""The world's towns of 500 people or more, from the table that packaging/build_places.py makes."""

import json
import math
from dataclasses import dataclass

import numpy as np

from lare_desktop.core.paths import shipped

_KM_PER_DEGREE = 111.2
_STEPS_PER_DEGREE = 1000  # as the table stores positions: about 100 m


@dataclass(frozen=True)
class Town:
    names: list[str]  # its label, and then what else it is called
    country: str  # a code of ISO 3166
    regions: list[int]  # the widest first
    population: int
    distance: float  # in km, from the position that was looked up


class Towns:
    def __init__(self) -> None:
        with np.load(shipped("resources") / "places" / "towns.npz") as table:  # south to north
            self._latitudes = table["latitudes"] / _STEPS_PER_DEGREE
            self._longitudes = table["longitudes"] / _STEPS_PER_DEGREE
            self._populations, self._area_numbers = table["populations"], table["areas"]
            self._names = table["names"]  # a line for each town
            world = json.loads(table["world"].tobytes())
        self._starts = np.concatenate(([0], np.flatnonzero(self._names == ord("\n")) + 1))
        self._areas: list[tuple[str, list[int]]] = world["areas"]
        self._regions: dict[str, list[str]] = world["regions"]
        self.country_names: dict[str, list[str]] = world["countries"]  # the label first
        self.continents: dict[str, list[str]] = world["continents"]
        self.countries_by_zone: dict[str, list[str]] = world["zones"]

    def region_names(self, regions: list[int]) -> list[str]:
        return [name for region in regions for name in self._regions[str(region)]]

    def near(self, latitude: float, longitude: float, km: float) -> list[Town]:
        """The towns within that distance, nearest first."""
        band = km / _KM_PER_DEGREE
        first, last = self._latitudes.searchsorted([latitude - band, latitude + band])
        north = self._latitudes[first:last] - latitude
        east = (self._longitudes[first:last] - longitude + 180) % 360 - 180
        distances = np.hypot(north, east * math.cos(math.radians(latitude))) * _KM_PER_DEGREE
        inside = np.flatnonzero(distances <= km)
        nearest_first = inside[distances[inside].argsort(kind="stable")]
        return [self._town(first + row, float(distances[row])) for row in nearest_first]

    def _town(self, row: int, distance: float) -> Town:
        line = self._names[self._starts[row] : self._starts[row + 1] - 1].tobytes().decode()
        country, regions = self._areas[self._area_numbers[row]]
        return Town(line.split("|"), country, regions, int(self._populations[row]), distance)
