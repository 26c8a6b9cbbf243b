"""Fewer dimensions for vectors that will only ever be multiplied with texts."""

import numpy as np

from lare_desktop.core.arrays import Floats

# Shares of the mean variance, added in every direction to leave room for queries and photos unlike
# any in the samples. Texts need the more, since the banks are few beside what people type.
_TEXT_PADDING, _VECTOR_PADDING = 1.0, 0.1


def fit_projections(vectors: Floats, texts: Floats, width: int) -> tuple[Floats, Floats]:
    """One for such vectors and one for such texts, which best keep their products. Centre both."""
    dimensions = vectors.shape[1]

    def covariance(rows: Floats, padding: float) -> Floats:
        matrix = rows.T.astype(np.float64) @ rows / len(rows)
        padded: Floats = matrix + padding * np.trace(matrix) / dimensions * np.eye(dimensions)
        return padded

    sizes, axes = np.linalg.eigh(covariance(texts, _TEXT_PADDING))
    root, inverse_root = ((axes * sizes**power) @ axes.T for power in (0.5, -0.5))
    sizes, axes = np.linalg.eigh(root @ covariance(vectors, _VECTOR_PADDING) @ root)
    width = min(width, dimensions // 2 * 2)
    sizes, axes = sizes[-width:], axes[:, -width:]
    # A rotation evens the dimensions out, so that each deserves the same four bits.
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(width, width)))[0]
    encoder = root @ axes * sizes**-0.25 @ rotation
    decoder = inverse_root @ axes * sizes**0.25 @ rotation
    return encoder.astype(np.float32), decoder.astype(np.float32)
