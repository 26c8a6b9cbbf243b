from datetime import datetime

import pytest

from lare_desktop.api import Library
from lare_desktop.core.metadata import Place
from lare_desktop.search.query.dates import periods
from tests.search.query.tagging import describe
from tests.search.writer import writing

KYOTO = Place("Kyōto, Japan", ("kyoto", "japan", "kyoto, japan"))
NEW_YORK = Place(
    "New York, United States", ("new york", "united states", "new york, united states")
)
YORK = Place("York, United Kingdom", ("york", "united kingdom", "york, united kingdom"))
IZMIR = Place("İzmir, Turkey", ("izmir", "turkey", "izmir, turkey", "измир"))
NASTY = "x'); DROP TABLE files; -- \x1b[2J 100%_[a]*"

# For each file: what its own tags say, and what people have said of it.
PHOTOS = {
    "Trips/a.jpg": (
        {"taken": datetime(2019, 7, 4), "place": KYOTO, "camera": "Apple iPhone 7"},
        {"keyword": ["Regatta", "Sailing Club"], "person": ["Marisol Quenby"], "rating": 5},
    ),
    "Trips/b.jpg": (
        {"taken": datetime(2003, 7, 31, 23, 59), "place": KYOTO, "camera": "NIKON D90"},
        {"keyword": ["regatta"], "person": ["Tobiah Quenby", "山田太郎"], "rating": 4},
    ),
    "Trips/at the lake.jpg": (
        {"taken": datetime(2018, 12, 25), "place": NEW_YORK},
        {"caption": "Two cats on vacation", "person": ['Robert "Bob" Marsh'], "rating": 2},
    ),
    "2004 Summer House/d.jpg": (
        {"taken": datetime(1965, 4, 18), "place": YORK, "camera": "KODAK Z1012 Digital Camera"},
        {"caption": "Vacation: 東京の夜", "keyword": ['12" vinyl', NASTY], "rating": -1},
    ),
    "Regatta 2015/e.png": (
        {"taken": datetime(2019, 12, 2), "format": "png"},
        {"is_screenshot": True, "place": ["Sint Martens Latem", "Japan"], "caption": NASTY},
    ),
    "Trips beaches/f.jpg": ({"taken": datetime(2019, 1, 15), "place": IZMIR}, {}),
}


@pytest.fixture(scope="session")
def library(tiny_model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tagged")
    with writing(folder, tiny_model) as writer:
        for name, (tags, said) in PHOTOS.items():
            writer.add(name, **tags)
            describe(writer, name, **said)
    with Library(folder / "library") as library:
        yield library


@pytest.fixture(autouse=True, scope="module")
def _on_a_wednesday_in_july_2021():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(periods, "_today", lambda: datetime(2021, 7, 14))
        yield
