import numpy as np
import pytest

from lare_desktop.method.cut_off import Tail, cut_off
from lare_desktop.method.lexicon import Kinds
from lare_desktop.method.recipes import RECIPES
from lare_desktop.method.scoring import Evidence, text_term


def evidence(whole, region, hubness=(0, 0), parts=0):
    return Evidence(*(np.float32([it]) for it in (whole, region, parts, hubness, 1)))


@pytest.mark.parametrize(
    ("whole", "region", "score"),
    [(0.1, 0.2, 0.12), (0.1, 0.5, 0.3), (0.2, 0.1, 0.2), (0.25, 0.9, 0.25)],
)
def test_the_published_gate(calibration, whole, region, score):
    term = text_term(calibration.things[0], RECIPES["paper"], calibration)
    assert term.scores(evidence(whole, region))[0] == pytest.approx(score)


def test_regions_count_for_a_name_until_the_whole_photo_is_confident(calibration):
    name, sentence = (
        text_term(it, RECIPES["lare"], calibration) for it in calibration.text_centres
    )

    def gain(term, whole):
        scores = [term.scores(evidence(whole, it, calibration.usual_hubness))[0] for it in (-1, 3)]
        return scores[1] - scores[0]

    assert gain(name, 0) > 3 * gain(sentence, 0) > 0
    assert gain(name, 10 * calibration.spread) == 0


def test_a_sentence_is_taken_apart_into_the_things_that_it_names(calibration):
    named = calibration.name_directions[[3, 8]]
    vector = calibration.text_centres[1] + 0.5 * named[0] + 0.3 * named[1]
    term = text_term(vector, RECIPES["lare"], calibration)
    assert [(named @ part).argmax() for part in term.part_vectors[:2]] == [0, 1]
    assert term.scores(evidence(0, 0, parts=0.1)) > term.scores(evidence(0, 0))


def test_a_photo_that_suits_any_text_is_marked_down(calibration):
    term = text_term(calibration.captions[0], RECIPES["lare"], calibration)
    assert term.scores(evidence(0.1, -1, (0.1, 0.1))) < term.scores(evidence(0.1, -1, (0, 0)))


@pytest.mark.parametrize(
    ("photos", "true"), [(20, 0), (20, 1), (20, 10), (100_000, 0), (100_000, 1), (100_000, 50_000)]
)
def test_the_cut_off_ends_where_the_matches_do(photos, true):
    random = np.random.default_rng(0)
    tail = Tail.fitted(random.standard_normal(50_000))
    scores = random.standard_normal(photos).clip(max=3.6)
    scores[:true] = random.normal(5.5, 0.5, true)
    matches = scores >= cut_off(np.sort(scores)[::-1][:2400], photos, tail, 0.55)
    assert matches[:true].sum() >= 0.99 * true
    assert matches[true:].sum() <= 0.01 * true


def test_many_faint_matches_show_that_a_thing_is_there_but_one_does_not():
    tail, ordinary = Tail(0, 4.2, 0.7), np.linspace(2, -2, 300)

    def matches(*faint):
        scores = np.concatenate([faint, ordinary])
        return (scores >= cut_off(scores, len(scores), tail, 0.6)).sum()

    assert (matches(3.9), matches(*np.linspace(3.9, 3.5, 40))) == (0, 40)


def test_a_description_ranks_by_its_region_and_a_caption_by_the_whole_photo(calibration):
    def prefers_the_region(**kinds):
        term = text_term(calibration.captions[0], RECIPES["lare"], calibration, Kinds(**kinds))
        whole, region = calibration.usual_whole[1], calibration.usual_region[1]
        lead, hubness = calibration.spread, calibration.usual_hubness
        by_region = term.scores(evidence(whole, region + 4 * lead, hubness))
        return by_region > term.scores(evidence(whole + 2 * lead, region, hubness))

    assert prefers_the_region(description=1)
    assert not prefers_the_region(caption=1)
