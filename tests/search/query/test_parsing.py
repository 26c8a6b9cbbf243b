from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lare_desktop.core.errors import UsageError
from lare_desktop.core.filters import Filter
from lare_desktop.search.query.dates.periods import spans
from lare_desktop.search.query.parsing import MOST_FILTERS, Query, parse, unparse


def test_words_filters_and_negatives_mix_freely():
    query = parse('red Place:kyoto kite -people -"two words" -folder:"Old scans" type:CR2')
    assert query == Query(
        "red kite",
        ("people", "two words"),
        (Filter("place", "kyoto"), Filter("folder", "Old scans", True), Filter("type", "CR2")),
    )


@pytest.mark.parametrize(
    "text",
    ["", "t-shirt", "--", "- a", "10:30", "-5 degrees", '"a b', '-"a', "place:", "x:y"],
)
def test_anything_else_is_plain_text(text):
    assert parse(text) == Query(text)


def test_curly_quotes_work_as_plain_ones():
    assert parse("place:“new york” -„rote Autos“") == parse('place:"new york" -"rote Autos"')


def test_a_windows_path_is_one_value():
    assert parse(r"folder:C:\Trips\2019").filters == (Filter("folder", r"C:\Trips\2019"),)


@pytest.mark.parametrize(
    ("text", "value", "words"),
    [
        ("taken:June 2019 beach", "June 2019", "beach"),
        ('taken:"June 2019" beach', "June 2019", "beach"),
        ("taken:June 1, 2019 2 dogs", "June 1, 2019", "2 dogs"),
        ("taken:1 June 2019..3 July 2019 dog", "1 June 2019..3 July 2019", "dog"),
        ("taken:2019-06 .. 2019-08 dog", "2019-06 .. 2019-08", "dog"),
        ("taken:2019-06.. 2 dogs", "2019-06..", "2 dogs"),
        ("taken:2019-06 2 dogs", "2019-06", "2 dogs"),
    ],
)
def test_a_date_needs_no_quotes(text, value, words):
    query = parse(text)
    (taken,) = query.filters
    assert (taken.value, query.words, spans(value)[0][0]) == (value, words, datetime(2019, 6, 1))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("dog taken:01/02/2019 beach", "'01/02/2019' is ambiguous"),
        ("taken:30 February 2019 beach", "'30 February 2019' is impossible"),
        ("taken:June 31 beach", "'June 31' is ambiguous"),
        ("type:mp4", "'mp4' is not a photo type: use jpeg, png.*raw"),
    ],
)
def test_a_bad_value_names_its_cause(text, cause):
    with pytest.raises(UsageError, match=cause):
        parse(text)


def test_a_very_long_query():
    assert len(parse("dog -cat taken:2019 " * 5000).words.split()) == 5000


def test_too_many_filters_are_refused():
    with pytest.raises(UsageError, match=f"{MOST_FILTERS} filters at most"):
        parse(" ".join(f"-name:{number}" for number in range(1500)))


PIECES = ["taken:", "type:", "name:", "place:", "-", '"', "“", " ", " ", "\n", "..", ":", "/"]
PIECES += ["2019", "6", "June", "jpg", "dog", "\udcff", "\0", "²", "İ"]
ANY_CHARACTER = st.characters(exclude_categories=())


@settings(derandomize=True, max_examples=1000, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text(ANY_CHARACTER))
def test_any_text_parses_and_survives_a_round_trip(text):
    try:
        query = parse(text)
    except UsageError as error:
        assert "taken:" in text.lower() or "type:" in text.lower()
        assert len(str(error).splitlines()) == 1
    else:
        assert parse(unparse(query)) == query
