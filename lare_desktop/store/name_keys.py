"""The keys under which names are indexed. They are stored, so a change needs the index made anew.

`2019 Summer House` has its parts, `2019 summer house`, and itself whole, with its numbers and
without: `=2019summerhouse =summerhouse`.
"""

import functools
import os
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from lare_desktop.store.paths import folded_path
from lare_desktop.store.spelling import parts_of


def whole_key(name: str) -> str:
    return "=" + "".join(parts_of(name))


def name_keys(name: str | None) -> str:
    parts = parts_of(name or "")
    wholes = {"".join(parts), "".join(part for part in parts if not part.isdigit())}
    return " ".join([*parts, *(f"={whole}" for whole in sorted(wholes) if whole)])


def folder_keys(file: bytes, watched: bytes) -> str:
    return _keys_below(os.path.dirname(file)[len(os.path.dirname(watched)) :])


@functools.lru_cache(maxsize=64)  # files come directory by directory
def _keys_below(directories: bytes) -> str:
    return " ".join(name_keys(folded_path(it)) for it in PurePath(os.fsdecode(directories)).parts)


SQL_FUNCTIONS: tuple[Callable[..., Any], ...] = (whole_key, name_keys, folder_keys)
