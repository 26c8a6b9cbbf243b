"""What a query's vector says of the query itself: its kind, and what the detector would call it.

Both are linear in the vector, so they hold in every language that the model knows.
"""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.method.regions import unit

_KINDS_PENALTY = 3e-5  # at ten times this, plain cases are no longer told with confidence
_DECISIVENESS = 1.5  # the penalty leaves the fit timid, and a mixture of kinds ranks worse
_BALANCE = 0.7  # how far a kind with few examples is made up for: fully, and names lose out
_FITTING_STEPS = 150  # more change no query's kind
_MAP_PENALTY = 0.1  # the best for names that were kept out of the fit; 0.05 to 0.2 are as good
_MAP_GAIN = 1.35  # a prediction is blurred. With this, a word matches about as often as in English
# The cosine between the detector's own reading of a text and the predicted one. It is above the
# second for nearly all English, and below the first for most other words.
_FOREIGN, _ENGLISH = 0.45, 0.65


class Kinds(NamedTuple):
    """How likely a query is to be of each kind. They sum to one."""

    name: float = 0.0  # "clock"
    description: float = 0.0  # of one thing: "man in a yellow shirt"
    caption: float = 0.0  # of a whole photo: "two people are walking down a street"
    scene: float = 0.0  # or an event: "wedding"
    nonsense: float = 0.0  # nothing that can be seen: "IMG_0042", a number, a surname

    @property
    def is_name(self) -> bool:
        return self.name > 0.5

    @property
    def is_caption(self) -> bool:
        return self.caption > 0.5

    @property
    def is_about_whole(self) -> bool:
        """No part of a photo can answer it."""
        return self.scene + self.nonsense > 0.5


@dataclass(frozen=True)
class Lexicon:
    # Both have a row for each dimension, then a row of offsets.
    kind_weights: Floats
    detector_weights: Floats

    def kinds(self, text: Floats) -> Kinds:
        return Kinds(*_softmax(_DECISIVENESS * _applied(self.kind_weights, text)).tolist())

    def detector_query(self, text: Floats, own: Floats | None) -> Floats:
        """`own` is by the detector's text tower, which is better, but knows only English."""
        predicted = _applied(self.detector_weights, text)
        if own is None:
            return predicted * _MAP_GAIN
        trust = float(np.interp(unit(own) @ unit(predicted), (_FOREIGN, _ENGLISH), (0, 1)))
        return trust * own + (1 - trust) * _MAP_GAIN * predicted

    @staticmethod
    def fitted(by_kind: Sequence[Floats], texts: Floats, queries: Floats) -> "Lexicon":
        """From examples in the order of `Kinds`, and from texts with their detector's queries."""
        return Lexicon(_fit_kinds(by_kind), _fit_map(texts, queries))

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        np.savez(file, kinds=self.kind_weights, detector=self.detector_weights)
        return file.getvalue()

    @staticmethod
    def from_bytes(data: bytes) -> "Lexicon":
        with np.load(io.BytesIO(data)) as file:
            return Lexicon(file["kinds"], file["detector"])


def _applied(weights: Floats, text: Floats) -> Floats:
    result: Floats = text @ weights[:-1] + weights[-1]
    return result


def _softmax(logits: Floats) -> Floats:
    odds: Floats = np.exp(logits - logits.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


def _fit_kinds(by_kind: Sequence[Floats]) -> Floats:
    """Logistic regression."""
    from scipy.optimize import minimize

    texts, counts = np.concatenate(by_kind), np.array([len(it) for it in by_kind])
    centre = texts.mean(axis=0)
    texts, truth = texts - centre, np.repeat(np.eye(len(counts)), counts, axis=0)
    shares = np.repeat(counts**-_BALANCE, counts)[:, None] / (counts ** (1 - _BALANCE)).sum()

    def loss(flat: Floats) -> tuple[float, Floats]:
        weights = flat.reshape(-1, len(counts))
        chances = _softmax(_applied(weights, texts))
        errors = shares * (chances - truth)
        slopes = np.vstack([texts.T @ errors + _KINDS_PENALTY * weights[:-1], errors.sum(axis=0)])
        misfit = -(shares * truth * np.log(chances + 1e-30)).sum()
        return misfit + _KINDS_PENALTY / 2 * (weights[:-1] ** 2).sum(), slopes.ravel()

    start = np.zeros((len(centre) + 1) * len(counts))
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _FITTING_STEPS})
    weights: Floats = found.x.reshape(-1, len(counts)).astype(np.float32)
    weights[-1] -= centre @ weights[:-1]
    return weights


def _fit_map(texts: Floats, queries: Floats) -> Floats:
    """Ridge regression."""
    centre, middle = texts.mean(axis=0), queries.mean(axis=0)
    centred = texts - centre
    spread = centred.T @ centred + _MAP_PENALTY * np.eye(len(centre))
    weights = np.linalg.solve(spread, centred.T @ (queries - middle))
    return np.vstack([weights, middle - centre @ weights]).astype(np.float32)
