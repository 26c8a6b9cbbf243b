import numpy as np
import pytest

from lare_desktop.method.lexicon import Kinds, Lexicon
from lare_desktop.method.regions import unit

RANDOM = np.random.default_rng(0)
MAP = RANDOM.standard_normal((32, 16), np.float32)


def texts(kind, count):
    return unit(RANDOM.standard_normal((count, 32), np.float32) + 8 * np.eye(32, dtype="f4")[kind])


@pytest.fixture(scope="module")
def lexicon():
    by_kind = [texts(kind, count) for kind, count in enumerate([400, 30, 200, 40, 15])]
    every = np.concatenate(by_kind)
    return Lexicon.from_bytes(Lexicon.fitted(by_kind, every, every @ MAP).to_bytes())


@pytest.mark.parametrize("kind", range(len(Kinds._fields)))
def test_new_texts_are_told_apart_however_few_examples_their_kind_had(lexicon, kind):
    assert all(lexicon.kinds(text)[kind] > 0.8 for text in texts(kind, 10))


def test_the_detectors_own_reading_is_used_only_if_it_is_of_the_same_thing(lexicon):
    (text,) = texts(0, 1)
    predicted = lexicon.detector_query(text, None)
    assert unit(predicted) @ unit(text @ MAP) > 0.99
    assert lexicon.detector_query(text, text @ MAP) == pytest.approx(text @ MAP)
    assert lexicon.detector_query(text, -text @ MAP) == pytest.approx(predicted)
