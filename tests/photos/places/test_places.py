import pytest

from lare_desktop.core.metadata import WrittenPlace
from lare_desktop.core.text import fold
from lare_desktop.photos.places.naming import load, place_at, place_of


@pytest.mark.parametrize(
    ("position", "label", "names"),
    [
        ((34.797, 134.765), "Himeji, Japan", ["hyogo", "japan", "asia", "himeji, japan"]),
        ((35.009, 135.667), "Kyoto, Japan", ["kyoto", "arashiyama", "京都"]),
        ((34.889, 135.807), "Uji, Japan", ["kyoto"]),
        ((35.659, 139.700), "Tokyo, Japan", ["shibuya"]),
        ((35.450, 139.640), "Yokohama, Japan", ["kanagawa"]),
        ((48.858, 2.294), "Paris, France", ["ile de france", "europe"]),
        ((48.893, 2.236), "Nanterre, France", ["paris"]),
        ((43.467, 11.885), "Arezzo, Italy", ["tuscany", "toscana"]),
        ((51.562, -0.077), "London, United Kingdom", ["uk", "england", "britain"]),
        ((40.680, -73.960), "New York City, United States", ["new york", "brooklyn", "usa"]),
        ((37.800, -122.270), "Oakland, United States", ["california", "us"]),
        ((69.650, 18.960), "Tromsø, Norway", ["tromso"]),
        ((41.010, 28.970), "Istanbul, Türkiye", ["turkey"]),
        ((1.280, 103.850), "Singapore", ["singapore"]),
        ((48.137, 11.575), "Munich, Germany", ["munchen", "muenchen", "bayern", "deutschland"]),
        ((38.895, -77.036), "Washington, United States", ["washington dc", "washington d.c."]),
        ((38.714, -9.139), "Lisbon, Portugal", ["lisboa"]),
        ((55.752, 37.617), "Moscow, Russia", ["moskva", "москва", "россия"]),
        ((21.028, 105.854), "Hanoi, Vietnam", ["ha noi", "viet nam"]),  # on Bangkok's time
    ],
)
def test_places(position, label, names):
    place = place_at(*position)
    assert place.label == label
    assert set(names) <= set(place.names)
    assert all(name == fold(name) for name in place.names)


def test_a_city_does_not_reach_into_the_next_region():
    assert "tokyo" not in place_at(35.45, 139.64).names


def test_far_from_any_town_only_the_region_is_named():
    assert place_at(-25.0, 131.5).label == "Northern Territory, Australia"


@pytest.mark.parametrize("position", [(30, -40), (-40, -130), (90, 0), (-90, 180)])
def test_the_open_ocean_and_the_poles_have_no_place(position):
    assert place_at(*position) is None


def test_distances_wrap_at_the_date_line():
    east, west = (load().near(-16.8, longitude, 100) for longitude in (180, -180))
    assert east
    assert [town.names for town in east] == [town.names for town in west]


@pytest.mark.parametrize(
    ("position", "country"),
    [
        ((42.3171, -83.0364), "Canada"),  # Windsor
        ((42.3290, -83.0450), "United States"),  # Detroit
        ((43.0790, -79.0785), "Canada"),  # Niagara
        ((43.0860, -79.0640), "United States"),
        ((48.5720, 7.8100), "Germany"),  # Kehl
        ((48.5720, 7.7900), "France"),  # Strasbourg
        ((32.5380, -117.0400), "Mexico"),
        ((32.5500, -117.0400), "United States"),
        ((-17.9250, 25.8450), "Zimbabwe"),
        ((42.6630, 21.1620), "Kosovo"),  # on Belgrade's time
        ((75.0, -40.0), "Greenland"),  # hundreds of kilometres from a town
    ],
)
def test_a_place_is_on_its_own_side_of_a_border(position, country):
    assert place_at(*position).label.endswith(country)


def test_another_name_that_belongs_to_a_larger_place_is_left_out():
    assert "nis" not in place_at(43.70, 7.27).names  # Nice in Turkish, and a city in Serbia


def test_a_written_place_stands_alone_or_adds_its_names():
    alone = place_of(None, WrittenPlace("Gravensteen", "Ghent", "", "BE"))
    assert alone.label == "Ghent, Belgium"
    assert {"gravensteen", "ghent", "belgie", "europe"} <= set(alone.names)
    both = place_of((48.858, 2.294), WrittenPlace(spot="Eiffel Tower"))
    assert both.label == "Paris, France"
    assert {"eiffel tower", "paris"} <= set(both.names)
    assert place_of(None, WrittenPlace(city="Zagreb", country="SFRY")).label == "Zagreb, SFRY"
