"""Albums, favourites and saved searches: `Library.albums`."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lare_desktop.core.albums import FAVOURITES, Album
from lare_desktop.core.copying import export_copy
from lare_desktop.core.errors import PhotoError, UsageError
from lare_desktop.core.text import read_text
from lare_desktop.library.lookup import photo_at
from lare_desktop.store import database
from lare_desktop.store.albums import following
from lare_desktop.store.albums.document import Document, Item, from_json, spelling
from lare_desktop.store.albums.following import locate

Paths = Iterable[Path | str]


class Albums:
    """Names are matched whatever their case. No photo's file is ever touched."""

    def __init__(self, db: database.Database, library: Path) -> None:
        self._db, self._library = db, library

    def __iter__(self) -> Iterator[Album]:
        """Favourites, then the others as they were made."""
        with self._editing() as document:
            return iter([self._album(name, document) for name in document.albums])

    def __getitem__(self, name: str) -> Album:
        with self._editing() as document:
            return self._album(_existing(name, document), document)

    def add(self, name: str, photos: Paths = ()) -> int:
        """Creates the album if need be, and says how many are new to it. All must be indexed."""
        with self._editing() as document:
            paths = [photo_at(self._db, it).path for it in photos]
            name = spelling(name, document.albums)
            before = len(document.albums.get(name, ()))
            document.add(name, [locate(self._db, Item(str(it))).item for it in paths])
            return len(document.albums[name]) - before

    def remove(self, name: str, photos: Paths) -> int:
        """Says how many it held. A missing photo is named by its last path."""
        with self._editing() as document:
            items = document.albums[_existing(name, document)]
            paths, pictures = set(), set()
            for photo in photos:
                paths |= {os.path.abspath(photo), os.path.realpath(photo)}
                with suppress(PhotoError):
                    pictures.add(photo_at(self._db, photo).picture)
            before = len(items)
            items[:] = [
                it
                for it in items
                if it.path not in paths and locate(self._db, it).picture not in pictures
            ]
            return before - len(items)

    def rename(self, old: str, new: str) -> None:
        with self._editing() as document:
            old = _changeable(old, document)
            new = spelling(new, document.albums.keys() - {old})
            if new != old and new in document.albums:
                raise UsageError(f"There is already an album called {new}.")
            document.albums = {new if k == old else k: v for k, v in document.albums.items()}

    def delete(self, name: str) -> None:
        with self._editing() as document:
            del document.albums[_changeable(name, document)]

    def export(self, name: str, folder: Path | str) -> dict[Path, str]:
        """Copies its files, never over another. Returns those left out, each with the reason."""
        with self._editing() as document:
            items = document.albums[_existing(name, document)]
            located = {locate(self._db, it) for it in items}
        Path(folder).mkdir(parents=True, exist_ok=True)
        left_out = {}
        for item, picture, online in sorted(located, key=lambda it: it.item.path):
            path = Path(item.path)
            if not online:  # another photo may have its path
                left_out[path] = "it is offline" if picture else "it is not in the library"
                continue
            try:
                export_copy(path, Path(folder))
            except OSError as error:
                left_out[path] = error.strerror or str(error)
        return left_out

    def searches(self) -> dict[str, str]:
        """Each saved search's query, by name."""
        with self._editing() as document:
            return document.searches

    def save_search(self, name: str, query: str) -> None:
        with self._editing() as document:
            document.searches[spelling(name, document.searches)] = query

    def delete_search(self, name: str) -> None:
        with self._editing() as document:
            if document.searches.pop(spelling(name, document.searches), None) is None:
                raise UsageError(f"There is no saved search called {name}.")

    def dump(self) -> str:
        """Everything, as JSON."""
        with self._editing() as document:
            return document.to_json()

    def load(self, file: Path | str) -> None:
        """Adds what a dump holds to what is there."""
        try:
            loaded = from_json(read_text(Path(file)))
        except ValueError as error:
            raise UsageError(f"{file} is not a dump of albums: {error}.") from error
        with self._editing() as document:
            for name, items in loaded.albums.items():
                document.add(name, [locate(self._db, it).item for it in items])
            for name, query in loaded.searches.items():
                document.add_search(name, query)

    @contextmanager
    def _editing(self) -> Iterator[Document]:
        with database.explained(self._library), following.editing(self._db, self._library) as it:
            yield it

    def _album(self, name: str, document: Document) -> Album:
        located = [locate(self._db, it) for it in document.albums[name]]
        files = {it.picture: Path(it.item.path) for it in located if it.picture}
        missing = [Path(it.item.path) for it in located if not it.picture]
        return Album(name, tuple(files.values()), tuple(missing))


def _existing(name: str, document: Document) -> str:
    name = spelling(name, document.albums)
    if name not in document.albums:
        raise UsageError(f"There is no album called {name}. `lare albums list` shows them.")
    return name


def _changeable(name: str, document: Document) -> str:
    name = _existing(name, document)
    if name == FAVOURITES:
        raise UsageError(f"{FAVOURITES} always exists. `lare albums remove` takes photos out.")
    return name
