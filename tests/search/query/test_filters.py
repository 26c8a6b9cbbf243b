import pickle
from datetime import datetime

import pytest

from lare_desktop.api import Library
from lare_desktop.core.errors import UsageError
from lare_desktop.search.query import reader
from lare_desktop.search.query.parsing import Query, filter_text, new_filter, unparse
from lare_desktop.store.database import rows
from tests.search.query.conftest import NASTY
from tests.search.query.tagging import describe, kept
from tests.search.writer import writing

KEPT = {
    "keyword:REGATTA": "ab",
    "keyword:sailing": "",
    "-keyword:regatta": "cdef",
    'keyword:"12 vinyl"': "d",
    "person:quenby": "ab",
    "person:marisol person:bob": "ac",
    "person:mar": "",
    "person:山田": "b",
    "caption:cat": "c",
    "caption:vacation": "cd",
    'caption:"vacation two"': "c",
    "caption:東京": "d",
    "caption:?": "",
    "caption:[a]*": "e",
    "caption:\0": "",
    "rating:4..": "ab",
    "rating:5": "a",
    "rating:..2": "c",
    "rating:2..4": "bc",
    "rating:0": "def",
    "-rating:4..": "cdef",
    "is:screenshot": "e",
    "-is:Screenshots": "abcdf",
    "type:video": "",
    "-type:video": "abcdef",
    "place:japan": "abe",
    "-place:japan": "cdf",
    "place:Измир": "f",
    "taken:July": "ab",
    "-taken:July": "cdef",
    "taken:Juli 2003": "b",
    "taken:December..January": "cef",
    "taken:winter 2019": "cef",
    "taken:easter": "d",
    "taken:christmas taken:summer": "abc",
    f'keyword:"{NASTY}"': "d",
    f'caption:"{NASTY}"': "e",
    f'person:"{NASTY}" place:"{NASTY}"': "",
    "caption:" + "a" * 60_000: "",
}


@pytest.mark.parametrize("query", KEPT, ids=lambda it: ascii(it[:30]))
def test_what_each_filter_keeps(library, query):
    assert kept(library, query) == KEPT[query]


@pytest.mark.parametrize(
    ("text", "understood", "files"),
    [
        ("place:new york taxi", 'taxi place:"new york"', "c"),
        ("place:sint martens latem", 'place:"sint martens latem"', "e"),
        ("place:york new", "new place:york", "d"),
        ("folder:Summer House cake", 'cake folder:"Summer House"', "d"),
        ("folder:Trips beach", "beach folder:Trips", "abcf"),
        ('folder:Summer "House"', '"House" folder:Summer', "d"),
        ("-keyword:sailing club boat", 'boat -keyword:"sailing club"', "bcdef"),
        ("person:Marisol Quenby cake", 'cake person:"Marisol Quenby"', "a"),
        ("person:Marisol Marsh", "Marsh person:Marisol", "a"),
        ("camera:iphone 7 cat", 'cat camera:"iphone 7"', "a"),
        ("camera:iphone apple", "apple camera:iphone", "a"),
        ("caption:two cats asleep", 'asleep caption:"two cats"', "c"),
        ("name:at the lake boat", 'boat name:"at the lake"', "c"),
        ("taken:christmas tree", "tree taken:christmas", "c"),
        ("taken:christmas day 2018 tree", 'tree taken:"christmas day 2018"', "c"),
        ("without Tobiah", "-person:Tobiah", "acdef"),
        ("regatta 2015", "regatta 2015", "abcdef"),
        ("regatta 2003", "regatta taken:2003", "b"),
    ],
)
def test_the_librarys_own_names_are_read_whole(library, text, understood, files):
    assert (unparse(library.understand(text)), kept(library, text)) == (understood, files)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rating:6", "not a rating"),
        ("rating:..", "not a rating"),
        ("rating:4..2", "ends before it starts"),
        ("is:blurry", "not a kind of photo: use is:screenshot"),
    ],
)
def test_a_bad_value_names_its_cause(library, text, cause):
    with pytest.raises(UsageError, match=cause):
        library.understand(text)


def test_facets_count_files_and_each_value_finds_them(library):
    facets = library.facets()
    assert facets["keyword"][0] == ("Regatta", 2)
    assert facets["rating"] == [("5", 1), ("4", 1), ("2", 1)]
    assert facets["is"] == [("screenshot", 1)]
    assert {("Kyōto, Japan", 2), ("Sint Martens Latem", 1)} <= set(facets.places)
    assert len(facets["person"]) == 4
    for kind, values in facets.items():
        for value, count in values:
            query = Query(filters=(new_filter(kind, value),))
            assert len(kept(library, query)) >= count, query


@pytest.mark.parametrize(
    ("text", "completed"),
    [
        ("cake pers", ["cake person:"]),
        ("cake -ke", ["cake -keyword:"]),
        ("cake", []),
        ("rating:", ['rating:"5" ', 'rating:"4" ', 'rating:"2" ']),
        ("cake -person:que", ['cake -person:"Marisol Quenby" ', 'cake -person:"Tobiah Quenby" ']),
        ("place:kyo", ['place:"Kyōto, Japan" ']),
        ('place:"new y', ['place:"New York, United States" ']),
        ("place:new ", ['place:"New York, United States" ']),
        ("place:turk", ['place:"İzmir, Turkey" ', 'place:"Turkey" ']),
        ("place:turkey ", []),
        ('place:"new york"', []),
        ("folder:tri", ['folder:"Trips" ', 'folder:"Trips beaches" ']),
        ("keyword:12", ['keyword:"12 vinyl" ']),
        ("taken:last su", ['taken:"last summer" ']),
        ("is:", ['is:"screenshot" ']),
    ],
)
def test_completions(library, text, completed):
    assert [it.query for it in library.completions(text)] == completed


def test_each_completion_finds_its_files(library):
    for kind in ("place", "person", "keyword", "caption", "folder", "camera", "type"):
        completions = pickle.loads(pickle.dumps(library.completions(f"{kind}:")))
        counts = [it.count for it in completions]
        assert counts == sorted(counts, reverse=True) != []
        for it in completions:
            assert len(kept(library, it.query)) >= it.count, filter_text(it.filter)


def test_a_plain_search_reads_no_known_values(library, monkeypatch):
    asked = []
    monkeypatch.setattr(reader, "rows", lambda *query: asked.append(query) or rows(*query))
    with Library(library.folder) as fresh:
        list(fresh.search("dog on a beach in july 2019 -cat type:jpg folder:trips"))
        assert not asked
        list(fresh.search("keyword:regatta"))
        assert asked
        assert all("labels" in it[1] for it in asked)


def test_seasons_follow_the_library_as_it_changes(tiny_model, tmp_path):
    def add(name, month, latitude):
        with writing(tmp_path, tiny_model) as writer:
            writer.add(name, taken=datetime(2020, month, 15))
            describe(writer, name, latitude=latitude)

    add("north.jpg", 7, 50.0)
    with Library(tmp_path / "library") as library:
        assert kept(library, "taken:summer") == kept(library, "last summer") == "n"
        add("sydney.jpg", 1, -34.0)
        add("perth.jpg", 12, -32.0)
        assert kept(library, "taken:summer") == "ps"
        assert unparse(library.understand("last summer")) == "taken:2020-12..2021-02"


def test_favourites_and_albums_with_spaces_in_their_names(tiny_model, sample_photos, tmp_path):
    with Library(tmp_path / "library") as library:
        library.configure(model=tiny_model)
        library.add_folder(sample_photos)
        library.index(quick=True)
        library.albums.add("Favourites", [sample_photos / "rocket.jpg"])
        library.albums.add("Best of pets", [sample_photos / "cat.jpg"])
        assert kept(library, "is:favourite") == kept(library, "is:favorites") == "r"
        assert kept(library, "album:best of pets asleep") == "c"
        assert library.facets()["is"] == [("favourite", 1)]
