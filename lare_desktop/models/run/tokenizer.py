"""Turns a query into token ids.

SigLIP 2's tokenizer takes seconds and hundreds of megabytes to load, yet a query can only use the
tokens that are spelled inside it. So a large BPE vocabulary is kept as sorted arrays on disk, and
each query gets a tiny tokenizer of its own, which gives the same ids.
"""

import html
import json
import re
import string
import unicodedata
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from lare_desktop.models.prepared import Facts

_OUTLINE = "tokenizer-outline.json"
_ARRAYS = ("spellings", "ids", "merges")
_LONGEST_TOKEN = 24  # in characters; longer ones are runs of spaces or punctuation
_LONGEST_QUERY = 1000  # in characters, far more than any model's context holds
_NO_PUNCTUATION = str.maketrans("_", " ", string.punctuation.replace("_", ""))
_NOTHING_TO_FIX = re.compile(r"[ -%'-~]*")  # printable ASCII, but for HTML's ampersand


def prepare_tokenizer(outline: dict[str, Any], folder: Path) -> None:
    """`outline` is a tokenizer in the `tokenizers` library's JSON form."""
    outline["added_tokens"] = []  # so that a typed "<eos>" is only text
    outline["padding"] = outline["truncation"] = None
    model = outline["model"]
    if model.get("type") == "BPE" and not model.get("continuing_subword_prefix"):
        vocabulary = {it: id for it, id in model["vocab"].items() if "\0" not in it}
        spellings = sorted(vocabulary, key=str.encode)
        row = {spelling: index for index, spelling in enumerate(spellings)}
        pairs = (it.split(" ") if isinstance(it, str) else it for it in model["merges"])
        merges = sorted((row[a + b], rank, row[a], row[b]) for rank, (a, b) in enumerate(pairs))
        np.save(folder / "spellings.npy", np.array([it.encode() for it in spellings]))
        np.save(folder / "ids.npy", np.array([vocabulary[it] for it in spellings], np.int32))
        np.save(folder / "merges.npy", np.array(merges, np.int32).reshape(-1, 4).T.copy())
        model["vocab"], model["merges"] = {}, []
    (folder / _OUTLINE).write_text(json.dumps(outline))


class QueryTokenizer:
    def __init__(self, folder: Path, facts: Facts) -> None:
        self._facts = facts
        self._outline = json.loads((folder / _OUTLINE).read_bytes())
        self._base = Tokenizer.from_file(str(folder / _OUTLINE))
        self._is_split = not self._outline["model"]["vocab"]
        if self._is_split:
            arrays = (np.load(folder / f"{name}.npy", mmap_mode="r") for name in _ARRAYS)
            self._spellings, self._ids, self._merges = arrays

    def clean(self, text: str) -> str:
        """The text as open_clip cleans it, which is how the model saw its training captions."""
        text = _without(text.strip()[:_LONGEST_QUERY], "Cs")  # bytes that were no text
        if not _NOTHING_TO_FIX.fullmatch(text):  # spares most searches the time of this import
            import ftfy

            text = html.unescape(html.unescape(ftfy.fix_text(text)))
        text = _without(" ".join(text.split()), "Cc").lower()
        if self._facts.strips_punctuation:
            text = text.translate(_NO_PUNCTUATION)
        return " ".join(text.split())

    def encode(self, text: str) -> list[int]:
        """The ids, with the start and end tokens, cut or padded as the model expects."""
        text = self.clean(text)
        tokenizer = self._tokenizer_for(text) if self._is_split else self._base
        tokenizer.enable_truncation(self._facts.context)
        ids: list[int] = tokenizer.encode(text).ids
        if self._facts.ends_at_highest_id:
            ids = ids[: ids.index(max(ids)) + 1]
        pad = self._facts.pad_token
        return ids if pad is None else ids + [pad] * (self._facts.context - len(ids))

    def _tokenizer_for(self, text: str) -> Tokenizer:
        wanted = np.array(sorted(it.encode() for it in self._possible_tokens(text)), "S")
        wanted = wanted.astype(self._spellings.dtype)  # or NumPy would copy the whole vocabulary
        rows = np.searchsorted(self._spellings, wanted).clip(max=len(self._spellings) - 1)
        rows = rows[self._spellings[rows] == wanted].astype(np.int32)
        spelling = {row: self._spellings[row].decode() for row in rows.tolist()}
        starts, ends = np.searchsorted(self._merges[0], [rows, rows + 1])
        merges = sorted(
            merge
            for start, end in zip(starts, ends, strict=True)
            for merge in self._merges[1:, start:end].T.tolist()
            if merge[1] in spelling and merge[2] in spelling
        )
        model = self._outline["model"] | {
            "vocab": {token: int(self._ids[row]) for row, token in spelling.items()},
            "merges": [(spelling[left], spelling[right]) for _, left, right in merges],
        }
        return Tokenizer.from_str(json.dumps(self._outline | {"model": model}))

    def _possible_tokens(self, text: str) -> set[str]:
        if self._base.normalizer:
            text = self._base.normalizer.normalize_str(text)
        words = [text]
        if self._base.pre_tokenizer:
            words = [word for word, _ in self._base.pre_tokenizer.pre_tokenize_str(text)]
        model = self._outline["model"]
        pieces = {
            word[start : start + length]
            for word in words
            for start in range(len(word))
            for length in range(1, _LONGEST_TOKEN + 1)
        }
        word_ends = {piece + (model.get("end_of_word_suffix") or "") for piece in pieces}
        single_bytes = {f"<0x{byte:02X}>" for byte in text.encode()}
        return pieces | word_ends | single_bytes | {model.get("unk_token") or ""}


def _without(text: str, category: str) -> str:
    return "".join(it for it in text if unicodedata.category(it) != category)
