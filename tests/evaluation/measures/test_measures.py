"""Each figure against a value worked out by hand, on an index whose answers are given."""

from pathlib import Path

import numpy as np
import pytest

from lare_desktop.core.geometry import Box
from lare_desktop.evaluation.measures import metrics, retrieval
from lare_desktop.evaluation.measures.measure import classes_of
from lare_desktop.evaluation.measures.objects import ObjectMeasure
from lare_desktop.evaluation.sets.annotations import Label
from lare_desktop.evaluation.sets.indexed_set import Hit

A, B, C, D, E, F = PHOTOS = [Path(name) for name in "abcdef"]
TINY, BIG = Box(0.1, 0.1, 0.15, 0.15), Box(0, 0, 0.5, 0.5)
TIGHT, LOOSE, ASIDE = Box(0.1, 0.1, 0.2, 0.2), Box(0, 0, 0.3, 0.3), Box(0.8, 0.8, 0.9, 0.9)
LABELS = {
    A: [Label("cup", TINY), Label("person", BIG), Label("kite", TINY)],
    B: [Label("cup", TINY), Label("person", BIG)],
    C: [Label("cup", TINY), Label("person", BIG)],
    D: [Label("cup", TINY, crowd=True), Label("cup", BIG)],
    E: [],
    F: [],
}


class GivenAnswers:
    photos = PHOTOS

    def __init__(self, answers):
        self.answers = answers

    def rank(self, query, limit=None):
        return self.answers[query][:limit]

    def rank_like(self, photo, box):
        return [Hit(other) for other in self.answers["box" if box else "whole"] if other != photo]

    def scores(self, query):
        return np.array(self.answers[query], np.float32)


def take(measure, answers):
    return measure.take(GivenAnswers(answers), iter)


def test_people_and_classes_in_few_photos_are_not_asked_for():
    assert list(classes_of(LABELS)) == ["cup"]


def test_object_figures():
    ranking = [
        Hit(D, BIG, True),
        Hit(A, TIGHT, True),
        Hit(E, TIGHT, True),
        Hit(B, LOOSE),
        Hit(F, TIGHT),
        Hit(C, ASIDE),
    ]
    measured = take(ObjectMeasure(classes_of(LABELS), 0), {"cup": ranking})
    assert measured["figures"] == {
        "small_map": 75.6,  # without D: (1/1 + 2/3 + 3/5) / 3
        "object_map": 85.4,  # (1/1 + 2/2 + 3/4 + 4/6) / 4
        "match_f1": 57.1,  # 2 * 2 / (3 + 4)
        "present_found": 100,
        "box_fit": 25,  # D's alone
        "box_off": 25,  # C's alone
        "small_fit": 0,
        "box_hit": 66.7,
    }
    (example,) = measured["examples"]
    assert [result["right"] for result in example["results"]] == [True, False, True, False, True]


def test_a_photo_that_is_never_returned_counts_against_the_method():
    answers = {"cup": [Hit(A, TIGHT)]}
    figures = take(ObjectMeasure(classes_of(LABELS), 0), answers)["figures"]
    assert (figures["object_map"], figures["small_map"], figures["box_hit"]) == (25, 33.3, 33.3)


def test_recall_counts_each_caption_even_where_two_read_the_same():
    ranking = [Hit(photo, match=photo in (A, B)) for photo in PHOTOS]
    captions = [("same", A), ("same", C), ("same", F), ("other", A)]
    measured = take(retrieval.CaptionMeasure("dense", captions, 0), {"same": ranking, "other": []})
    assert measured["figures"] == {
        "dense_r1": 25,
        "dense_r5": 50,
        "dense_r10": 75,
        "dense_match": 25,
    }


def test_csls_demotes_a_photo_that_suits_every_query():
    lost = -np.inf
    scores = {
        "x": [0.9, 0.8, 0.0, 0.0, 0.0, lost],
        "y": [0.9, 0.0, 0.8, 0.0, 0.0, lost],
        "z": [0.9, 0.0, 0.0, 0.8, 0.0, lost],
    }
    captions = [("x", B), ("y", C), ("z", F)]
    figures = take(retrieval.CslsMeasure("caption", captions, 0), scores)["figures"]
    assert figures == {"caption_csls_r1": 66.7, "caption_csls_r5": 66.7, "caption_csls_r10": 66.7}


def test_csls_ranks_as_its_published_formula_does():
    scores = np.random.default_rng(0).random((40, 30), np.float32)
    by_photo = np.sort(scores, axis=0)[-10:].mean(axis=0)
    by_query = np.sort(scores, axis=1)[:, -10:].mean(axis=1, keepdims=True)
    published = 2 * scores - by_photo - by_query
    assert (np.argsort(scores - metrics.csls_penalties(scores)) == np.argsort(published)).all()


def test_a_region_is_scored_on_other_photos_beside_its_whole_photo():
    answers = {"box": PHOTOS, "whole": [E, F, A, B, C, D]}
    classes = classes_of(LABELS)
    measured = take(retrieval.RegionMeasure(classes, 100, 0), answers)
    assert measured["queries"] == 4  # the crowd's box is no query
    whole = pytest.approx(100 * (1 / 3 + 2 / 4 + 3 / 5) / 3, abs=0.05)
    assert measured["figures"] == {
        "region_map": 100,
        "whole_map": whole,
        "small_region_map": 100,
        "small_whole_map": whole,
    }
    capped = [take(retrieval.RegionMeasure(classes, 2, seed=3), answers) for _ in range(2)]
    assert capped[0]["queries"] == 2
    assert capped[0] == capped[1]


def test_translations_share_part_of_a_top_ten():
    def photos(first):
        return [Hit(Path(str(number))) for number in range(first, first + 20)]

    answers = {"dog": photos(0), "Hund": photos(1), "狗": photos(5)}
    measured = take(retrieval.TranslationMeasure([["dog", "Hund", "狗"]]), answers)
    assert measured["figures"] == {"translation_overlap": 70, "translation_majority": 50}
    assert measured["details"]["dog: Hund"] == {"translation_overlap": 90}
