"""Gives generated photos what real ones have besides vectors: boxes, text and tags."""

from random import Random

from lare_desktop.core.geometry import Box
from lare_desktop.core.metadata import Person, Told
from lare_desktop.core.words import Word, packed
from lare_desktop.method import objects
from lare_desktop.models.samples import bank
from lare_desktop.store import descriptions, findings, text
from lare_desktop.store.database import Database
from lare_desktop.store.records import Content, Description, OwnTags

PEOPLE = tuple(f"Relative {letter}" for letter in "BCDEFGHJKLMNPQRSTUVW")
# Roughly as in a well-kept family library: one photo in so many has each.
_WITH_TEXT, _WITH_PEOPLE, _WITH_KEYWORDS = 6, 5, 4
_WORDS_READ = 8  # a sign or two
_SOMEWHERE = Box(0.4, 0.4, 0.6, 0.5)


def keywords() -> list[str]:
    """The first of the bank's things, as many as people use."""
    return bank("things")[:150]


class Extras:
    def __init__(self, real: Database, sources: list[int]) -> None:
        self._boxes = findings.read_findings(real, objects.NAME, objects.VERSION, sources)
        self._random, self._keywords = Random(0), keywords()
        self._words = " ".join(bank("captions")).split()

    def add(
        self, db: Database, ids: tuple[int, int, int], path: str, content: Content, source: int
    ) -> None:
        """`ids` are those of a file, its content and its picture, which was made from `source`."""
        (file, content_id, picture), random = ids, self._random
        if boxes := self._boxes.get(source):
            findings.write_finding(db, objects.NAME, objects.VERSION, picture, boxes)
        read = random.sample(self._words, 0 if file % _WITH_TEXT else _WORDS_READ)
        lines = [[Word(word, _SOMEWHERE)] for word in read]
        findings.write_finding(db, text.ANALYSER, text.VERSION, picture, packed(lines))
        told = Told(
            keywords=() if file % _WITH_KEYWORDS else tuple(random.sample(self._keywords, 2)),
            people=() if file % _WITH_PEOPLE else (Person(random.choice(PEOPLE), _SOMEWHERE),),
        )
        descriptions.save_own_tags(db, content_id, OwnTags(content.metadata, told))
        it = Description(path, {}, content.metadata.taken, "tags", None, content.place, told)
        descriptions.save_description(db, file, content_id, it)
