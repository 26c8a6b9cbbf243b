"""What a search asks for: things wanted, and subjects to push down."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lare_desktop.core.vectors import Floats
from lare_desktop.method.scoring import Evidence, Term


@dataclass(frozen=True)
class Question:
    wanted: list[Term]  # an example, words, or both
    unwanted: list[Term]

    @property
    def terms(self) -> list[Term]:
        return self.wanted + self.unwanted

    def scores(self, evidence: Sequence[Evidence]) -> Floats:
        """From the evidence for each of `terms`."""
        scores = [term.scores(it) for term, it in zip(self.terms, evidence, strict=True)]
        wanted, unwanted = scores[: len(self.wanted)], scores[len(self.wanted) :]
        total: Floats = np.mean(wanted, axis=0) if wanted else np.zeros_like(unwanted[0])
        return total - np.max(unwanted, axis=0) * 0.5 if unwanted else total

    def cut_off(self, best: float, photos: int) -> float:
        return self.terms[0].cut_off(best, photos)
