import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


def offered(library, text):
    return [(each.words, each.query) for each in library.suggestions(text)]


def test_each_suggestion_changes_only_its_own_words(library):
    assert offered(library, '"red door" kyoto room 2019 -people') == [
        ("kyoto", '"red door" room 2019 -people place:kyoto'),
        ("2019", '"red door" kyoto room -people taken:2019'),
    ]


@pytest.mark.parametrize(
    ("text", "words", "query"),
    [
        ("taxi in New York", "in New York", 'taxi place:"New York"'),
        ("Kyōto, temple", "Kyōto,", "temple place:Kyōto"),
        ("turkey", "turkey", "place:turkey"),
        ("kyoto in july 2019", "kyoto", "taken:2019-07 place:kyoto"),
        ("iphone 7 cat", "iphone 7", 'cat camera:"iphone 7"'),
        ("d90", "d90", "camera:d90"),
        ("heic cat", "heic", "cat type:heic"),
    ],
)
def test_phrases(library, text, words, query):
    assert offered(library, text) == [(words, query)]


@pytest.mark.parametrize(
    "text",
    [
        *("paris", "7 swans", "3000 people", "may", "01/02/2019", "camera", "kyoto place:kyoto"),
        *("snow june 2019", "dog last year", "christmas tree", '"kyoto"', '"july 2019"'),
    ],
)
def test_nothing_is_offered_for_other_words_or_for_those_already_read(library, text):
    assert offered(library, text) == []


WORDS = ["kyoto", "new york", "york", "in", "2019", "room", "may", '"', ",", "..", "\udcff"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(WORDS)))
def test_a_suggested_query_holds_its_filter(library, words):
    for suggestion in library.suggestions(" ".join(words)):
        assert suggestion.filter in library.understand(suggestion.query).filters
