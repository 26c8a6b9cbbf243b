import pickle
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lare_desktop.core.errors import UsageError
from lare_desktop.core.filters import Filter
from lare_desktop.core.paths import shipped
from lare_desktop.search.query.parsing import Query, Reading, unparse
from lare_desktop.search.query.understanding import understand

READ = {
    "july 2019": "taken:2019-07",
    "Hund Juli 2003": "Hund taken:2003-07",
    "3 de julio de 2003": "taken:2003-07-03",
    "2019年6月": "taken:2019-06",
    "cake on June 21, 2019": "cake taken:2019-06-21",
    "cake 21.06.2019": "cake taken:2019-06-21",
    "marco 2019": "marco taken:2019",
    "beach 2019": "beach taken:2019",
    "in 2019 beach": "beach taken:2019",
    "room 12 july 2019": "room 12 taken:2019-07",
    "a dog in 2019 at the beach": "a dog at the beach taken:2019",
    "photos from the 1990s": "taken:1990..1999",
    "dogs in july": "dogs taken:July",
    "in 2003 to 2004": "taken:2003..2004",
    "between june and august 2019": "taken:2019-06..2019-08",
    "after 2015 and before 2019": "taken:2016..2018",
    "dog since 2020": "dog taken:2020..",
    "before christmas 2018": "taken:..2018-12-23",
    "2018 or 2019": "taken:2018 taken:2019",
    "june and july 2019": "taken:2019-06 taken:2019-07",
    "dogs but not in 2019": "dogs -taken:2019",
    "cat yesterday": "cat taken:2021-07-13",
    "last summer": "taken:2020-06..2020-08",
    "beach this summer": "beach taken:2021-06..2021-08",
    "july last year": "taken:2020-07",
    "winter 2019": 'taken:"winter 2019"',
    "the winter of 2018/19": "taken:2018-12..2019-02",
    "christmas 2018": "taken:2018-12-24..2018-12-26",
    "New Year’s Eve 2019": "taken:2019-12-31..2020-01-01",
    "easter 2019 eggs": "eggs taken:2019-04-19..2019-04-22",
    "turkey last thanksgiving": "turkey taken:2020-11-26",
    "beach without people": "beach -people",
    "beach without people at sunset": "beach at sunset -people",
    "a beach with no people on it": "a beach -people",
    "beach no people": "beach -people",
    "street without red cars, buses or any people": 'street -"red cars" -buses -people',
    "dogs but no cats": "dogs -cats",
    "animals except dogs": "animals -dogs",
    "cats without screenshots": "cats -is:screenshot",
    "umbrella without people in july 2019": "umbrella -people taken:2019-07",
    "beach 2019 without people": "beach -people taken:2019",
    "show me pictures of dogs": "dogs",
    "photos without people": "-people",
    "videos of dogs": "dogs type:video",
    "screenshot": "is:screenshot",
    "boarding pass screenshots": "boarding pass is:screenshot",
}
LEFT_ALONE = [
    *("turkey", "Brannock cake", "room 2019", "flight 1990", "2000 people", "1965 mustang"),
    *("a 1950s car", "a car from the 1950s", "class of 2019", "church built in 1890"),
    *("jigsaw in 2000 pieces", "a July 2019 calendar", "a sign that says july 2019"),
    *("may be", "this may be a fox", "june", "soldiers in march formation"),
    *("summer", "christmas tree", "beach in summer", "the last summer", "this winter scene"),
    *("My grandmother at her wedding in June 1948.", "the harbour is calm today with few boats"),
    *("2019" + "." * 60 + "x", "2019" + "-1" * 60 + "x"),
    *("last day of school", "31 february 2019", "01/02/2019", "dog 2020 taken:2019"),
    *("a man with no shirt on a bench", "a man without a hat on his head", "without"),
    *("no parking", "no entry", "no dogs sign", "door no 5", "cycling without holding on"),
    *("with and without glasses", "a photo of a dog on a bed", "photos", "photos of"),
    *("wall of photos", "video game", "children watching videos", "a screenshot of a map"),
    *('"july 2019', '"july 2019"', 'beach "without" people', '"photos of" dogs'),
]


@pytest.mark.parametrize("text", READ)
def test_plain_words_mean_what_they_say(text):
    query = understand(text)
    assert unparse(query) == READ[text]
    assert query.readings


@pytest.mark.parametrize("text", LEFT_ALONE)
def test_other_words_are_left_alone(text):
    assert unparse(understand(text)) == text


def test_ordinary_captions_are_left_alone():
    captions = (shipped("resources") / "bank" / "captions.txt").read_text("utf-8").splitlines()
    assert len([it for it in captions if understand(it).readings]) < len(captions) / 200


def test_each_reading_says_how_to_undo_it_alone():
    query = understand("umbrella without people in July 2019")
    assert pickle.loads(pickle.dumps(query)).readings == (
        Reading("without people", (), ("people",), 'umbrella "without people" in July 2019'),
        Reading(
            "in July 2019",
            (Filter("taken", "2019-07"),),
            (),
            'umbrella without people "in July 2019"',
        ),
    )
    undone = understand(query.readings[1].undo)
    assert undone == Query("umbrella in July 2019", ("people",), quoted=((1, 4),))
    assert undone.phrases == ("in July 2019",)


def test_a_very_long_query_asks_the_library_little(library, monkeypatch):
    from lare_desktop.search.query.filters.known import Known

    asked = []
    monkeypatch.setattr(Known, "column", lambda *query: asked.append(query) or [])
    text = " ".join(f'place:kyoto word{number} "a b" july 2019 without' for number in range(3000))
    assert len(library.understand(text).phrases) == 3000
    assert len(asked) <= 3001


PIECES = [
    *("dog", "a", "the", "room", "in", "from", "to", "of", "and", "or", "but", "not", "no", "with"),
    *("without", "except", "before", "after", "between", "last", "this", "year", "today", "2019"),
    *("2003", "1990s", "2019-06", "2019-06..", "..", "-", "21", "july", "may", "winter", "easter"),
    *("photos", "videos", "screenshot", "people,", "new", "york", "Summer", "House", "Marisol"),
    *("place:new", "folder:Summer", "taken:July", "taken:last", "-taken:2019", "person:Quenby"),
    *("rating:4..", "is:", "caption:two", "name:at", "keyword:*", "-cat", "a:b", '"', '"', '"a b"'),
    *("“", "(", "'", "’", "\udcff", "\0", "´", "²", "٢٠١٩"),
]
QUERIES = st.one_of(
    st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join),
    st.lists(st.sampled_from([*PIECES, *" " * 30])).map("".join),
    st.lists(st.sampled_from([*READ, *LEFT_ALONE]), max_size=3).map(" ".join),
    st.text(st.characters(exclude_categories=())),
)


@settings(derandomize=True, max_examples=600, deadline=None)
@given(QUERIES)
def test_any_query_is_read_or_refused_and_what_is_shown_reads_the_same(library, text):
    for completion in library.completions(text):
        assert completion.query
    try:
        query = library.understand(text)
    except UsageError as error:
        assert ":" in text
        assert len(str(error).splitlines()) == 1
        return
    again = library.understand(unparse(query))
    assert (again, again.readings) == (query, ())
    assert len(library.timeline(query).files) <= 6
    for reading in query.readings:
        assert reading.words in " ".join(library.understand(reading.undo).phrases)


def test_the_window_can_read_queries_without_numpy():
    modules = "understanding", "completions", "suggestions"
    script = "".join(f"import lare_desktop.search.query.{it};" for it in modules)
    script += "import sys; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)
