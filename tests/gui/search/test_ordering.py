from dataclasses import replace
from datetime import datetime
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from lare_desktop.core.geometry import WHOLE
from lare_desktop.core.results import Result
from lare_desktop.gui.search.ordering import Look, held_still, refined


def results(letters):
    """A capital letter is a match."""
    paths = [Path(letter.lower()) for letter in letters]
    return [
        Result(path, 0.0, letter.isupper(), None, False, True, (path,), 0, 1, 1, datetime.min)
        for letter, path in zip(letters, paths, strict=True)
    ]


def letters(found):
    return "".join(it.path.name.upper() if it.match else it.path.name for it in found)


@st.composite
def pages(draw):
    names = "".join(draw(st.lists(st.sampled_from("abcdefgh"), unique=True)))
    matches = draw(st.integers(0, len(names)))
    return results(names[:matches].upper() + names[matches:])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(pages(), pages(), pages(), pages())
def test_every_result_is_listed_once_with_the_matches_first(plain, before, after, listed):
    found = held_still(refined(plain, Look(before, after)), listed)
    assert sorted(letters(found).lower()) == sorted(letters(plain).lower())
    assert [it.match for it in found] == sorted((it.match for it in found), reverse=True)


def test_a_look_outlives_photos_that_come_and_go():
    look = Look(results("ABCd"), results("CDAb"))
    assert letters(refined(results("ABCde"), look)) == "CDAbe"
    assert letters(refined(results("NABd"), look)) == "NDAb"


def test_a_box_that_indexing_has_improved_since_the_look_is_kept():
    (plain,) = results("A")
    newer = replace(plain, box=WHOLE)
    assert refined([newer], Look([plain], [replace(plain, score=1.0)])) == [newer]


def test_held_results_keep_their_places_and_new_ones_follow():
    assert letters(held_still(results("NDAb"), results("ABCd"))) == "ABNd"
