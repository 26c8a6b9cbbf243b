import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lare_desktop.search.query.filters import FILTERS
from lare_desktop.search.query.parsing import Query, parse
from lare_desktop.search.query.suggestions import suggest

PLACES = {"kyoto", "new york", "york", "turkey", "japan"}
CAMERAS = ["Apple iPhone 7", "NIKON D90", "KODAK Z1012 Digital Camera"]
KINDS = {kind: {"place": PLACES, "camera": CAMERAS}.get(kind.name, ()) for kind in FILTERS}


def offered(text):
    return [(each.words, each.query) for each in suggest(parse(text), KINDS)]


def test_each_suggestion_changes_only_its_own_words():
    assert offered("beach kyoto 2019 -people") == [
        ("kyoto", "beach 2019 -people place:kyoto"),
        ("2019", "beach kyoto -people taken:2019"),
    ]


@pytest.mark.parametrize(
    ("text", "words", "query"),
    [
        ("taxi in New York", "in New York", 'taxi place:"New York"'),
        ("Kyōto, temple", "Kyōto,", "temple place:Kyōto"),
        ("snow june 2019", "june 2019", 'snow taken:"june 2019"'),
        ("dog last year", "last year", 'dog taken:"last year"'),
        ("iphone 7 cat", "iphone 7", 'cat camera:"iphone 7"'),
        ("d90", "d90", "camera:d90"),
        ("heic cat", "heic", "cat type:heic"),
    ],
)
def test_phrases(text, words, query):
    assert offered(text) == [(words, query)]


@pytest.mark.parametrize(
    "text", ["paris", "7 swans", "3000 people", "may", "01/02/2019", "camera", "kyoto place:kyoto"]
)
def test_nothing_is_offered_for_other_words(text):
    assert offered(text) == []


def test_a_suggestion_is_never_imposed():
    assert parse("turkey") == Query("turkey")
    assert offered("turkey") == [("turkey", "place:turkey")]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*sorted(PLACES), "in", "2019", "may", '"', ",", "..", "\udcff"])))
def test_a_suggested_query_holds_its_filter(words):
    for suggestion in suggest(parse(" ".join(words)), KINDS):
        assert parse(suggestion.query).filters == (suggestion.filter,)
