"""Albums and saved searches, and their form as JSON."""

import json
import os
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lare_desktop.core.albums import FAVOURITES
from lare_desktop.core.errors import UsageError
from lare_desktop.core.text import printable

FORMAT = 1
_KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number"}


class Item(NamedTuple):
    """A photo in an album, as it was last seen. Each of these can change while it stays itself."""

    path: str
    content_hash: str | None = None
    pixel_hash: str | None = None
    copies: int = 1  # the files that held its picture; 0 once it has been seen to go
    taken: int | None = None  # as in the library


@dataclass
class Document:
    albums: dict[str, list[Item]] = field(default_factory=lambda: {FAVOURITES: []})
    searches: dict[str, str] = field(default_factory=dict)

    def to_json(self) -> str:
        albums = [
            {"name": name, "items": [it._asdict() for it in items]}
            for name, items in self.albums.items()
        ]
        searches = [{"name": name, "query": query} for name, query in self.searches.items()]
        return json.dumps({"format": FORMAT, "albums": albums, "searches": searches}, indent=1)

    def add(self, album: str, items: Iterable[Item]) -> None:
        """Creates the album if need be. An item that it holds already is passed over."""
        held = self.albums.setdefault(spelling(album, self.albums), [])
        new = {it.pixel_hash or it.path: it for it in items}
        for item in held:
            new.pop(item.pixel_hash or item.path, None)
            if item.path in new and not new[item.path].pixel_hash:
                del new[item.path]
        held += new.values()

    def add_search(self, name: str, query: str) -> None:
        """One of the same name is kept, and this one is numbered."""
        free, number = spelling(name, self.searches), 1
        while self.searches.setdefault(free, query) != query:
            number += 1
            free = f"{name} ({number})"


def spelling(name: str, known: Iterable[str]) -> str:
    """The known name that differs from this one at most in case, or else this one, tidied."""
    name = unicodedata.normalize("NFC", name.strip())
    if not name or printable(name) != name:
        raise UsageError(f'"{name}" cannot be a name. Give one line of text.')
    return next((it for it in known if it.casefold() == name.casefold()), name)


def from_json(text: str | bytes) -> Document:
    """ValueError says what is wrong with it. UsageError if a newer release wrote it."""
    try:
        top = json.loads(text)
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error
    if (_field(top, "format", int, "the file", needed=False) or FORMAT) > FORMAT:
        raise UsageError("These albums are from a newer release. Update LARE Desktop to use them.")
    document = Document()
    try:
        for album in _field(top, "albums", list, "the file"):
            name = _field(album, "name", str, "an album")
            items = _field(album, "items", list, f"the album {name}")
            document.add(name, [_item(it, f"an item of {name}") for it in items])
        for search in _field(top, "searches", list, "the file", needed=False) or ():
            document.add_search(*(_field(search, it, str, "a search") for it in ("name", "query")))
    except UsageError as error:
        raise ValueError(str(error).removesuffix(".")) from error
    return document


def _item(fields: object, where: str) -> Item:
    path = _field(fields, "path", str, where)
    if not path or b"\0" in os.fsencode(path):
        raise ValueError(f'"path" of {where} is not a path')
    hashes = [_field(fields, it, str, where, needed=False) for it in Item._fields[1:3]]
    if not all(it is None or re.fullmatch("([0-9a-f]{2})+", it) for it in hashes):
        raise ValueError(f"a hash of {path} is not in hexadecimal")
    copies, taken = (_field(fields, it, int, where, needed=False) for it in ("copies", "taken"))
    return Item(path, hashes[0], hashes[1], 1 if copies is None else copies, taken)


def _field(fields: object, name: str, kind: type, where: str, *, needed: bool = True) -> Any:
    if not isinstance(fields, dict):
        raise ValueError(f"{where} must be {_KINDS[dict]}")
    found = fields.get(name)
    if type(found) is not kind and (needed or found is not None):
        raise ValueError(f'"{name}" of {where} must be {_KINDS[kind]}')
    return found
