"""Paths as the library stores them: absolute, and as bytes, since not every name is text."""

import os
from collections.abc import Iterable

from lare_desktop.core.text import fold

# With `span(top)` as its bindings, this selects `top` and every path below it.
WITHIN = "(path = ? OR (path >= ? AND path < ?))"


def span(top: str) -> tuple[bytes, bytes, bytes]:
    prefix = os.fsencode(os.path.join(top, ""))
    return os.fsencode(top), prefix, prefix[:-1] + bytes([prefix[-1] + 1])


def is_within(path: str, top: str) -> bool:
    return path == top or path.startswith(os.path.join(top, ""))


def nearest_above(path: str, tops: Iterable[str]) -> str | None:
    return max((top for top in tops if is_within(path, top)), key=len, default=None)


def folded_path(path: str) -> str:
    text = os.fsencode(path).decode(errors="replace").replace(os.sep, "/")
    return text.lower() if text.isascii() else fold(text)


def folded_parts(path: str) -> tuple[str, str]:
    """A file's `folded_folder` and `folded_name`."""
    directory, name = os.path.split(path)
    return folded_path(directory), folded_path(name)
