"""What all measurements share."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypedDict, TypeVar

from lare_desktop.core.geometry import Box
from lare_desktop.evaluation.measures import metrics
from lare_desktop.evaluation.sets.annotations import Label
from lare_desktop.evaluation.sets.indexed_set import Hit, IndexedSet

SMALL_AREA = 0.01
FEWEST_PHOTOS = 3  # of a class, for its average precision to mean something
UBIQUITOUS_CLASS = "person"  # in nearly every crowded photo, so any ranking would score well
TOP = 10
EXAMPLE_QUERIES, EXAMPLE_RESULTS = 4, 5

T = TypeVar("T")
Track = Callable[[Sequence[Any]], Iterable[Any]]  # iterates, and shows progress
Classes = dict[str, dict[Path, list[Label]]]  # by class, then by photo


class Measured(TypedDict):
    figures: dict[str, float | None]
    queries: int
    details: dict[str, dict[str, float | None]]  # the figures of each class or subject
    examples: list[dict[str, Any]]


class Measure(Protocol):
    """A dataclass: its fields say what was asked, and so identify a finished measurement."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def title(self) -> str: ...

    def take(self, index: IndexedSet, track: Track) -> Measured: ...


def classes_of(photos: dict[Path, list[Label]], fewest: int = FEWEST_PHOTOS) -> Classes:
    """The classes that are worth asking for."""
    classes: Classes = defaultdict(dict)
    for photo, labels in photos.items():
        for label in labels:
            classes[label.name].setdefault(photo, []).append(label)
    return {
        name: holders
        for name, holders in sorted(classes.items())
        if name.lower() != UBIQUITOUS_CLASS and len(holders) >= fewest
    }


def precision_of(hits: list[Hit], wanted: set[Path]) -> float:
    return metrics.average_precision((hit.photo for hit in hits), wanted)


def sample(items: Sequence[T], count: int, seed: int) -> list[T]:
    """Drawn without regard to the answers, so that every run gets the same ones."""
    return random.Random(seed).sample(items, min(count, len(items)))


def example(query: str, hits: list[Hit], wanted: dict[Path, list[Box]]) -> dict[str, Any]:
    results = [
        {
            "photo": str(hit.photo),
            "box": hit.box and [float(corner) for corner in hit.box],
            "right": hit.photo in wanted,
            "labels": wanted.get(hit.photo, []),
        }
        for hit in hits[:EXAMPLE_RESULTS]
    ]
    return {"query": query, "results": results}
