"""The two PP-OCRv6 networks in rapidocr's wheel: one finds lines of text, and one reads a line.

Only its files are used. Its code downloads what it misses, logs to the terminal, and takes several
times as long over a photo that has no text.
"""

import itertools
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from lare_desktop.core.arrays import Floats, Pixels
from lare_desktop.core.errors import ModelError

GRID = 32  # the sides of what the first network sees are multiples of this
LINE_HEIGHT = 48  # of what the second sees

_TILE = 736  # larger views go in pieces, since the network needs 0.4 kB a pixel
_MARGIN = 32  # around a piece, so that a line on the seam is seen whole on both sides


class Letter(NamedTuple):
    text: str
    place: float  # of its middle, as a fraction of the line's length
    certainty: float
    space_before: float  # how likely


class Networks:
    """Each call uses one core, and any thread may make one."""

    def __init__(self) -> None:
        self._finder, self._reader = _open("det"), _open("rec")
        listed = self._reader.get_modelmeta().custom_metadata_map["character"]
        self._alphabet = ["", *listed.split("\n"), " "]

    def text_map(self, view: Pixels) -> Floats:
        """For each pixel, how likely it is to lie in the core of a line."""
        found = np.empty(view.shape[:2], np.float32)
        for rows, own_rows in _pieces(view.shape[0]):
            for columns, own_columns in _pieces(view.shape[1]):
                piece = _run(self._finder, view[rows, columns])[0]
                found[rows, columns][own_rows, own_columns] = piece[own_rows, own_columns]
        return found

    def letters(self, line: Pixels) -> list[Letter]:
        """The network names a letter, a space or nothing for each step along the line."""
        chances = _run(self._reader, line)
        best, space = chances[:, :-1].argmax(axis=1), chances[:, -1]
        starts = np.flatnonzero(np.diff(best, prepend=-1)).tolist()
        letters, previous = [], 0
        for start, end in zip(starts, [*starts[1:], len(best)], strict=True):
            certainty = float(chances[start:end, best[start]].max())
            if best[start] and certainty > space[start:end].min():
                place, gap = (start + end) / 2 / len(best), space[previous:end].max()
                letters.append(Letter(self._alphabet[best[start]], place, certainty, float(gap)))
                previous = end
        return letters


def _pieces(length: int) -> list[tuple[slice, slice]]:
    """Each one's span, and within that the part which no later piece sees better."""
    count = max(-(-(length - 2 * _MARGIN) // (_TILE - 2 * _MARGIN)), 1)
    seams = [length // GRID * it // count * GRID for it in range(count + 1)]
    return [
        (slice(max(start - _MARGIN, 0), end + _MARGIN), slice(min(start, _MARGIN), None))
        for start, end in itertools.pairwise(seams)
    ]


def _run(session: Any, pixels: Pixels) -> Floats:
    planes = np.ascontiguousarray(pixels.transpose(2, 0, 1)[None, ::-1], np.float32)  # as BGR
    output: Floats = session.run(None, {"x": planes / 127.5 - 1})[0][0]
    return output


def _open(network: str) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    options.enable_mem_pattern = False
    file = files("rapidocr") / "models" / f"PP-OCRv6_{network}_small.onnx"
    try:
        return onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # the runtime's errors share no narrower base
        raise ModelError(f"{file} is missing or damaged. Install LARE Desktop again.") from error
