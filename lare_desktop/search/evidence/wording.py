"""The evidence that a query's plain words find in names, tags and the text in photos."""

import functools
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from lare_desktop.core.arrays import Ids
from lare_desktop.core.geometry import WHOLE, Box
from lare_desktop.search.evidence.looks import Looks
from lare_desktop.search.evidence.mentions import Mentions, MentionsInTurn, SeenAmongMentions
from lare_desktop.search.evidence.names import Name, is_everyday, names_in, telling
from lare_desktop.search.evidence.source import Marks, Source
from lare_desktop.search.query.parsing import Query
from lare_desktop.store import text
from lare_desktop.store import words as index
from lare_desktop.store.database import Database
from lare_desktop.store.search_reads import ShownFile
from lare_desktop.store.spelling import parts_of

_MOST_WORDS = 40  # a longer query is no file's name or caption
_TOLD_ON_PURPOSE = ("person", "keyword", "album")

LookFor = Callable[[str, Ids], Looks]  # other words, among these pictures


class Wording:
    def __init__(self, db: Database, query: Query, looks: Looks, pictures: Ids) -> None:
        """`pictures` are those that pass the query's filters, in order."""
        self._db, self._query, self._looks, self._allowed = db, query, looks, pictures
        self._words = query.words.split()
        self._is_one_phrase = query.phrases == (query.words,)
        # A number was read off something, and is not how anything looks.
        self._is_exact = self._is_one_phrase or any(map(str.isdigit, parts_of(query.words)))

    def sources(self, look_for: LookFor) -> Iterator[Source]:
        if len(self._words) > _MOST_WORDS:
            return
        names = [] if self._is_one_phrase else names_in(self._db, self._words)
        if names and not telling(self._rest(names)):
            yield from self._named(names)
        yield from self._in_any_field()
        yield from self._in_text()
        names = [name for name in names if name.is_deliberate] or names
        if names and telling(self._rest(names)):
            yield from self._seen_among(names, look_for)

    def _named(self, names: list[Name]) -> Iterator[Source]:
        """Every word is a name's. A place or a folder alone may be chance: `turkey`."""
        found = [name.found for name in names]
        files = _in_each(found)
        on_purpose = _union(it[why] for it in found for why in _TOLD_ON_PURPOSE if why in it)
        yield from self._mentions(found, files if len(names) > 1 else on_purpose, deliberate=True)
        yield from self._mentions(found, files, deliberate=self._is_exact)

    def _in_any_field(self) -> Iterator[Source]:
        words = [self._query.words] if self._is_one_phrase else telling(self._words)
        found = index.holding_all(self._db, words)
        yield from self._mentions([found], _in_each([found]), deliberate=self._is_exact)

    def _in_text(self) -> Iterator[Source]:
        words = self._query.words
        read = text.find_text(self._db, words, phrase=self._is_one_phrase)
        # Photos of the thing itself are boxed on the thing, though its name be in them too.
        is_thing = read and not self._is_exact and all(map(is_everyday, self._words))

        def explain(file: ShownFile) -> list[Marks]:
            boxes = text.boxes_of(self._db, file.picture, words)
            seen = is_thing and any(hit.match for hit in self._looks.hits([file.picture]))
            return [Marks("text", boxes or (WHOLE,), not boxes, is_certain=not seen)]

        for exactly in (True, False):
            pictures = np.array([it for it in read if read[it] == exactly], np.int64)
            if len(pictures := pictures[self._passes(pictures)]):
                deliberate = exactly and self._is_exact
                by_chance = not exactly or (is_thing and len(self._words) == 1)
                kind = Mentions if deliberate or by_chance else MentionsInTurn
                yield kind(self._looks, pictures, None, explain, deliberate=deliberate)

    def _seen_among(self, names: list[Name], look_for: LookFor) -> Iterator[Source]:
        found = [name.found for name in names]
        files, pictures = self._with_pictures(_in_each(found))
        if len(files):
            rest = self._rest(names)
            first, *_, last = [at for at, word in enumerate(rest) if telling([word])] * 2
            looks = look_for(" ".join(rest[first : last + 1]), np.unique(pictures))
            explain = functools.partial(self._explain, found)
            deliberate = names[0].is_deliberate
            yield SeenAmongMentions(self._looks, looks, pictures, files, explain, deliberate)

    def _mentions(
        self, found: Sequence[index.Found], files: Ids, *, deliberate: bool
    ) -> Iterator[Source]:
        files, pictures = self._with_pictures(files)
        if len(files):
            explain = functools.partial(self._explain, found)
            yield Mentions(self._looks, pictures, files, explain, deliberate=deliberate)

    def _explain(self, found: Sequence[index.Found], file: ShownFile) -> list[Marks]:
        marks = []
        for why in (why for each in found for why in each if file.id in each[why]):
            faces = self._faces(file) if why == "person" else ()
            marks.append(Marks(why, faces or (WHOLE,), not faces, is_certain=bool(faces)))
        return marks

    def _faces(self, file: ShownFile) -> tuple[Box, ...]:
        """Of the people whose names share the most words with the query."""
        typed = set(parts_of(self._query.words))
        faces = [
            (len(typed & set(parts_of(name))), box) for name, box in index.faces(self._db, file.id)
        ]
        most = max((shared for shared, _ in faces), default=0)
        return tuple(Box(*box) for shared, box in faces if shared == most > 0)

    def _rest(self, names: list[Name]) -> list[str]:
        return [it for at, it in enumerate(self._words) if all(at not in n.words for n in names)]

    def _with_pictures(self, files: Ids) -> tuple[Ids, Ids]:
        if not len(files):
            return files, files
        files, pictures = index.pictures_of(self._db, files)
        passes = self._passes(pictures)
        return files[passes], pictures[passes]

    def _passes(self, pictures: Ids) -> np.typing.NDArray[np.bool_]:
        return np.isin(pictures, self._allowed, kind="table")


def _union(groups: Iterator[Ids]) -> Ids:
    return np.unique(np.concatenate([np.zeros(0, np.int64), *groups]))


def _in_each(found: Sequence[index.Found]) -> Ids:
    """The files that are in every one, for whatever reason."""
    return functools.reduce(np.intersect1d, (_union(iter(it.values())) for it in found))
