"""Encodes queries on the CPU, with neither torch nor the token table in memory."""

import functools
import os

import numpy as np
from safetensors import SafetensorError, safe_open

from lare_desktop.core.arrays import Floats
from lare_desktop.models import prepared
from lare_desktop.models.catalogue import ModelSpec
from lare_desktop.models.run.runtime import open_session
from lare_desktop.models.run.tokenizer import QueryTokenizer

_MOST_THREADS = 4  # one short text cannot keep more busy
_REMEMBERED_TEXTS = 30_000  # the captions of the largest benchmark


class TextTower:
    def __init__(self, model: ModelSpec, facts: prepared.Facts) -> None:
        self._model, self._table = model, facts.token_table
        self._tokenizer = QueryTokenizer(prepared.prepared_folder(model), facts)
        own_table = prepared.prepared_folder(model) / prepared.TOKEN_TABLE_FILE
        self._table_file = own_table if own_table.exists() else model.weights
        threads = min(os.cpu_count() or 1, _MOST_THREADS)
        self._session = open_session(model, prepared.TEXT_FILE, threads)
        self._remembered = functools.lru_cache(_REMEMBERED_TEXTS)(self._encode)

    def clean(self, text: str) -> str:
        return self._tokenizer.clean(text)

    def encode(self, text: str) -> Floats:
        """A unit vector."""
        return self._remembered(text)

    def _encode(self, text: str) -> Floats:
        ids = self._tokenizer.encode(text)
        try:
            # Mapped afresh each time, so that the rows of past queries do not pile up in memory.
            with safe_open(self._table_file, "np") as weights:
                table = weights.get_slice(self._table)
                rows = {id: table[id : id + 1][0] for id in set(ids)}
        except (OSError, SafetensorError) as error:
            raise prepared.damaged(self._model) from error
        embeddings = np.array([[rows[id] for id in ids]], np.float32)
        vector: Floats = self._session.run(None, {"input": embeddings})[0][0]
        return vector


_loaded: dict[str, tuple[str, TextTower]] = {}  # by kind of model


def text_tower(model: ModelSpec) -> TextTower:
    """A process keeps one tower of each kind, so the detector's stays beside the library's."""
    facts = prepared.read_facts(model)
    key = f"{model.folder}:{facts.weights_id}"
    loaded = _loaded.get(model.kind)
    if loaded is None or loaded[0] != key:
        loaded = _loaded[model.kind] = key, TextTower(model, facts)
    return loaded[1]
