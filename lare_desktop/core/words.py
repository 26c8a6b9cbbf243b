"""The words that were read in a photo, and the form in which they are kept."""

import json
import re
from typing import NamedTuple

from lare_desktop.core.geometry import Box

# Kana and Chinese characters. They are written without spaces, so each counts as a word.
UNSPACED = "\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_ALL_UNSPACED = re.compile(f"[{UNSPACED}]+")
_ADDED_SPACE = re.compile(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])")
_DECIMALS = 4  # finer than a pixel of the largest view that is read


class Word(NamedTuple):
    text: str
    box: Box


Lines = list[list[Word]]  # in reading order


def is_unspaced(text: str) -> bool:
    return bool(_ALL_UNSPACED.fullmatch(text))


def packed(lines: Lines) -> bytes:
    plain = [[[text, *(round(it, _DECIMALS) for it in box)] for text, box in it] for it in lines]
    return json.dumps(plain, ensure_ascii=False, separators=(",", ":")).encode()


def unpacked(data: bytes) -> Lines:
    return [[Word(text, Box(*box)) for text, *box in line] for line in json.loads(data)]


def as_text(lines: Lines) -> str:
    return _ADDED_SPACE.sub("", "\n".join(" ".join(word.text for word in it) for it in lines))
