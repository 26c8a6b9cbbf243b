"""Fits the basis in which the detector's boxes are stored: `python -m` this, with a photo folder.

Stored findings mean nothing in another basis, so raise the analyser's version first. Then run
`lare models calibrate --out` for each shipped model, whose lexicon leads into the basis.
"""

import sys
from pathlib import Path

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.evaluation.calibrate import choose_photos
from lare_desktop.method.objects.basis import Basis, basis_file, save_basis
from lare_desktop.method.objects.record import worth_keeping
from lare_desktop.models.catalogue import DETECTOR
from lare_desktop.models.run.object_finder import ObjectFinder
from lare_desktop.models.run.text_tower import text_tower
from lare_desktop.models.samples import bank
from lare_desktop.photos.decode import decode

_PHOTOS = 175  # whose kept boxes are some 25 for each dimension of their covariance


def fit(photos: list[Path], file: Path) -> None:
    tower, finder = text_tower(DETECTOR), ObjectFinder("auto")

    def encoded(texts: list[str]) -> Floats:
        return np.stack([tower.encode(text) for text in texts])

    def english(*banks: str) -> list[str]:
        return [text for name in banks for text in bank(name) if text.isascii()]

    names, kept = encoded(bank("things") + bank("subjects")), []
    for photo in photos:
        boxes, vectors, offsets = finder.candidates(decode(photo, finder.short_side))
        kept.append(vectors[worth_keeping(boxes, vectors @ names.T + offsets[:, None])])
    # The banks differ in size, and are made to count about as often as each kind is searched for.
    others = encoded(english("descriptions") * 3 + bank("captions")[::4])
    texts = english("things", "subjects", "descriptions", "scenes") + bank("captions")[::2]
    basis = Basis.fitted(np.concatenate(kept), names, others)
    save_basis(basis, dict(zip(texts, encoded(texts), strict=True)), file)


if __name__ == "__main__":
    fit(list(choose_photos(Path(sys.argv[1]), None, _PHOTOS)), basis_file())
