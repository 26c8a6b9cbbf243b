"""Names the place where a photo was taken, with no network."""

import math
import re
import threading
from collections.abc import Iterable
from functools import cache, lru_cache

from lare_desktop.core.metadata import Place, WrittenPlace
from lare_desktop.core.text import fold
from lare_desktop.photos.places.towns import Town, Towns
from lare_desktop.photos.places.zones import zones_at

_NEARBY_KM = 30  # further from every town, a place is named by its region
_REMOTE_KM = 100  # further still, by its country alone
# The gazetteer has no town limits, so a town is taken to be a disc with this many people to a km2.
_TOWN_DENSITY = 3000
_OUTSKIRTS = 1.5  # times a town's radius: its suburbs, and not the next city

_TITLES = re.compile(
    r"^(greater|(city|city and county|county|province|state) of|county) "
    r"|[ -](city|county|district|gun|ku|municipality|prefecture|province|region|shi)$"
)
# Letters that `fold` keeps, as an English keyboard types them.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": "'"}
)

_loading = threading.Lock()


def place_at(latitude: float, longitude: float) -> Place | None:
    """None at sea and in Antarctica."""
    # Photos come in runs from one spot, and 100 m is finer than the gazetteer can tell.
    return _place_at(round(latitude, 3), round(longitude, 3))


def place_of(position: tuple[float, float] | None, written: WrittenPlace | None) -> Place | None:
    """The place of a position, which also answers to what was written. Either may be missing."""
    found = place_at(*position) if position else None
    if not written:
        return found
    heading = written.city or written.spot or written.region
    names = [name for name in written if name]
    if country := _countries_by_name().get(fold(written.country)):
        told = _place([heading] if heading else [], names, country)
    else:
        label = ", ".join(name for name in (heading, written.country) if name)
        told = Place(label, _all_spellings([*names, label]))
    return Place(found.label, tuple(dict.fromkeys(found.names + told.names))) if found else told


def load() -> Towns:
    with _loading:
        return _towns()


_towns = cache(Towns)


@cache
def _countries_by_name() -> dict[str, str]:
    named = load().country_names.items()
    return {fold(name): code for code, names in named for name in (code, *names)}


@lru_cache(maxsize=1024)  # more spots than a trip has
def _place_at(latitude: float, longitude: float) -> Place | None:
    world = load()
    zones = zones_at(latitude, longitude)
    countries = [code for zone in zones for code in world.countries_by_zone.get(zone, ())]

    def within(km: float) -> list[Town]:
        towns = world.near(latitude, longitude, km)
        return [town for town in towns if town.country in countries or not countries]

    if towns := within(_NEARBY_KM):
        return _among(towns)
    if towns := within(_REMOTE_KM):
        regions = world.region_names(towns[0].regions[:1])
        return _place(regions[:1], regions, towns[0].country)
    return _place([], [], countries[0]) if len(set(countries)) == 1 else None


def _among(towns: list[Town]) -> Place:
    nearest = towns[0]
    neighbours = [town for town in towns if _same_region(town, nearest, levels=1)]
    around = [town for town in neighbours if town.distance <= _radius(town)] or [nearest]
    # The nearest of these is often a ward or a neighbourhood, so the label is the city it lies in.
    ward = around[0]
    city = _largest(town for town in around if _same_region(town, ward, levels=2))
    reaching = (town for town in neighbours if town.distance <= _OUTSKIRTS * _radius(town))
    metropolis = _largest([city, *reaching])
    central = [town for town in around if town.distance <= _radius(town) / 2]
    names = [name for town in (city, metropolis, ward, nearest, *central) for name in town.names]
    return _place(city.names[:1], names + load().region_names(ward.regions), nearest.country)


def _radius(town: Town) -> float:
    """In km. Even a hamlet has a kilometre around it."""
    return max(math.sqrt(town.population / _TOWN_DENSITY / math.pi), 1.0)


def _largest(towns: Iterable[Town]) -> Town:
    return max(towns, key=lambda town: town.population)


def _same_region(one: Town, other: Town, levels: int) -> bool:
    """A city that spans several counties lists none, and so agrees with each of them."""
    pairs = zip(one.regions[:levels], other.regions, strict=False)
    return one.country == other.country and all(mine == theirs for mine, theirs in pairs)


def _place(heading: list[str], names: list[str], country: str) -> Place:
    country_names = load().country_names[country]
    label = ", ".join(dict.fromkeys([*heading, country_names[0]]))
    wider = [*country_names, *load().continents[country]]
    return Place(label, _all_spellings([*names, *wider, label]))


def _all_spellings(names: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each for name in names for each in _spellings(name)))


def _spellings(name: str) -> list[str]:
    folded = fold(name)
    typed = folded.translate(_PLAIN)
    return [folded, typed, typed.replace("-", " ").replace(".", ""), _TITLES.sub("", typed)]
