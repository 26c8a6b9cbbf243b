"""The few directions in which the detector's vectors are stored, shipped for each version."""

import functools
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.core.paths import shipped
from lare_desktop.method.objects import NAME, VERSION
from lare_desktop.method.projection import fit_projections

WIDTH = 96  # at four bits, these rank as well as all 512; 64 lose a point of box_fit


@dataclass(frozen=True)
class Basis:
    centre: Floats  # of boxes' vectors, each times its scale
    text_centre: Floats  # of names
    names: Floats  # the bank of things, by which boxes are kept
    encoder: Floats  # dimensions x WIDTH
    decoder: Floats  # dimensions x (WIDTH + 1). The last column is `centre`

    def query(self, text: Floats) -> Floats:
        """From the detector's text vectors to what scores a record: weights, then an offset."""
        return (text - self.text_centre) @ self.decoder

    @staticmethod
    def fitted(vectors: Floats, names: Floats, other_texts: Floats) -> "Basis":
        centre, text_centre = vectors.mean(axis=0), names.mean(axis=0)
        texts = np.concatenate([names, names, other_texts]) - text_centre  # most queries are names
        encoder, decoder = fit_projections(vectors - centre, texts, WIDTH)
        return Basis(centre, text_centre, names, encoder, np.column_stack([decoder, centre]))


def basis_file() -> Path:
    return shipped("resources") / f"{NAME}-{VERSION}.npz"


def save_basis(basis: Basis, texts: dict[str, Floats], file: Path) -> None:
    """With the queries of these texts, so that fitting a lexicon needs no detector."""
    arrays = {field.name: getattr(basis, field.name) for field in fields(basis)}
    arrays["queries"] = basis.query(np.stack(list(texts.values())))
    small: dict[str, Any] = {name: it.astype(np.float16) for name, it in arrays.items()}
    np.savez(file, texts=np.array(list(texts)), **small)


@functools.cache
def shipped_basis() -> Basis:
    with np.load(basis_file()) as file:
        return Basis(*(file[field.name].astype(np.float32) for field in fields(Basis)))


@functools.cache
def bank_queries() -> dict[str, Floats]:
    """The detector's query for each English text of the banks."""
    with np.load(basis_file()) as file:
        return dict(zip(file["texts"].tolist(), file["queries"].astype(np.float32), strict=True))
