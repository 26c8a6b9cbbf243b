"""Encodes queries on the CPU, with neither torch nor the token table in memory."""

import functools
import os

import numpy as np
from safetensors import SafetensorError, safe_open

from lare_desktop.core.arrays import Floats
from lare_desktop.models import prepared
from lare_desktop.models.catalogue import WEIGHTS_FILE, ModelSpec
from lare_desktop.models.run.runtime import open_session
from lare_desktop.models.run.tokenizer import QueryTokenizer

_MOST_THREADS = 4  # one short text cannot keep more busy
_REMEMBERED_TEXTS = 30_000  # the captions of the largest benchmark


class TextTower:
    def __init__(self, model: ModelSpec, facts: prepared.Facts) -> None:
        self._model, self._table = model, facts.token_table
        self._tokenizer = QueryTokenizer(prepared.prepared_folder(model), facts)
        threads = min(os.cpu_count() or 1, _MOST_THREADS)
        self._session = open_session(model, prepared.TEXT_FILE, threads)
        self._remembered = functools.lru_cache(_REMEMBERED_TEXTS)(self._encode)

    def clean(self, text: str) -> str:
        return self._tokenizer.clean(text)

    def encode(self, text: str) -> Floats:
        """A unit vector."""
        return self._remembered(self.clean(text))

    def _encode(self, text: str) -> Floats:
        ids = self._tokenizer.encode(text)
        try:
            # Mapped afresh each time, so that the rows of past queries do not pile up in memory.
            with safe_open(self._model.folder / WEIGHTS_FILE, "np") as weights:
                table = weights.get_slice(self._table)
                rows = {id: table[id : id + 1][0] for id in set(ids)}
        except (OSError, SafetensorError) as error:
            raise prepared.damaged(self._model) from error
        embeddings = np.array([[rows[id] for id in ids]], np.float32)
        vector: Floats = self._session.run(None, {"input": embeddings})[0][0]
        return vector


_loaded: dict[str, TextTower] = {}


def text_tower(model: ModelSpec) -> TextTower:
    """The process's one text tower. Asking for another model's lets go of it."""
    facts = prepared.read_facts(model)
    key = f"{model.folder}:{facts.weights_id}"
    if (tower := _loaded.get(key)) is None:
        _loaded.clear()
        tower = _loaded[key] = TextTower(model, facts)
    return tower
