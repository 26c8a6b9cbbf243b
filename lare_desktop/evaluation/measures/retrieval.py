"""The measurements: each puts one kind of query to an indexed set, and scores the answers."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypedDict, TypeVar

import numpy as np

from lare_desktop.core.geometry import Box
from lare_desktop.evaluation.measures import metrics
from lare_desktop.evaluation.measures.metrics import percent
from lare_desktop.evaluation.sets.annotations import Label
from lare_desktop.evaluation.sets.indexed_set import Hit, IndexedSet
from lare_desktop.evaluation.sets.photo_set import Captions

SMALL_AREA = 0.01
BOX_AREAS = {"box_hit": 0.10, "tight_box_hit": 0.03}
FEWEST_PHOTOS = 3  # of a class, for its average precision to mean something
UBIQUITOUS_CLASS = "person"  # in nearly every crowded photo, so any ranking would score well
RECALL_DEPTHS = (1, 5, 10)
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


def classes_of(photos: dict[Path, list[Label]]) -> Classes:
    """The classes that are worth asking for."""
    classes: Classes = defaultdict(dict)
    for photo, labels in photos.items():
        for label in labels:
            classes[label.name].setdefault(photo, []).append(label)
    return {
        name: holders
        for name, holders in sorted(classes.items())
        if name.lower() != UBIQUITOUS_CLASS and len(holders) >= FEWEST_PHOTOS
    }


@dataclass(frozen=True)
class ObjectMeasure:
    """Each class's bare name as a query."""

    classes: Classes
    seed: int
    title = "Objects"

    def take(self, index: IndexedSet, track: Track) -> Measured:
        by_class: dict[str, dict[str, float]] = {}
        box_hits: dict[str, list[bool]] = {figure: [] for figure in BOX_AREAS}
        examples = {}
        for name in track(list(self.classes)):
            objects = {p: [x.box for x in labels] for p, labels in self.classes[name].items()}
            small = {p for p, boxes in objects.items() if all(b.area < SMALL_AREA for b in boxes)}
            hits = index.rank(name)
            scores = by_class[name] = {
                "object_map": _precision(hits, set(objects)),
                "match_f1": metrics.f1({hit.photo for hit in hits if hit.match}, set(objects)),
            }
            if len(small) >= FEWEST_PHOTOS:
                hits = [hit for hit in hits if hit.photo in small or hit.photo not in objects]
                scores["small_map"] = _precision(hits, small)
            examples[name] = _example(name, hits, objects)
            shown = {hit.photo: hit.box for hit in hits}
            for figure, area in BOX_AREAS.items():
                box_hits[figure] += [
                    metrics.box_finds(shown.get(p), objects[p], area) for p in small
                ]

        def means(rows: Iterable[dict[str, float]], figure: str) -> float | None:
            return percent(row[figure] for row in rows if figure in row)

        names = ("small_map", "object_map", "match_f1")
        with_small = [name for name, scores in by_class.items() if "small_map" in scores]
        chosen = _sample(with_small or list(by_class), EXAMPLE_QUERIES, self.seed)
        return Measured(
            figures={figure: means(by_class.values(), figure) for figure in names}
            | {figure: percent(found) for figure, found in box_hits.items()},
            queries=len(by_class),
            details={name: {f: means([row], f) for f in names} for name, row in by_class.items()},
            examples=[examples[name] for name in chosen],
        )


@dataclass(frozen=True)
class CaptionMeasure:
    """Each caption as a query, with its own photo as the one right answer."""

    kind: str
    captions: Captions
    seed: int

    @property
    def title(self) -> str:
        return "Captions" if self.kind == "caption" else f"Captions ({self.kind})"

    def take(self, index: IndexedSet, track: Track) -> Measured:
        answers = {text: index.rank(text, TOP) for text in track(_distinct(self.captions))}
        matched = percent(
            any(hit.match and hit.photo == photo for hit in answers[text])
            for text, photo in self.captions
        )
        return Measured(
            figures=_recalls(self.kind, self.captions, answers) | {f"{self.kind}_match": matched},
            queries=len(self.captions),
            details={},
            examples=[
                _example(text, answers[text], {photo: []})
                for text, photo in _sample(self.captions, EXAMPLE_QUERIES, self.seed)
            ],
        )


@dataclass(frozen=True)
class CslsMeasure(CaptionMeasure):
    """The same queries, reranked with knowledge of them all, which no search box can have."""

    @property
    def title(self) -> str:
        return f"{super().title} with CSLS"

    def take(self, index: IndexedSet, track: Track) -> Measured:
        scores = np.empty((len(self.captions), len(index.photos)), np.float32)
        for row, (text, _) in enumerate(track(self.captions)):
            scores[row] = index.scores(text)
        scores -= metrics.csls_penalties(scores)
        answers = {
            text: [
                Hit(index.photos[column])
                for column in np.argsort(-row, kind="stable")[:TOP]
                if np.isfinite(row[column])
            ]
            for (text, _), row in zip(self.captions, scores, strict=True)
        }
        figures = _recalls(f"{self.kind}_csls", self.captions, answers)
        return Measured(figures=figures, queries=len(self.captions), details={}, examples=[])


@dataclass(frozen=True)
class RegionMeasure:
    """Labelled boxes as queries, beside the whole photos that they were drawn on."""

    classes: Classes
    count: int
    seed: int
    title = "Search by region"

    def take(self, index: IndexedSet, track: Track) -> Measured:
        candidates = [
            (photo, label)
            for holders in self.classes.values()
            for photo, labels in holders.items()
            for label in labels
            if not label.crowd and label.box.width > 0 and label.box.height > 0
        ]
        queries = _sample(candidates, self.count, self.seed)
        precisions: dict[str, list[float]] = defaultdict(list)
        examples: list[dict[str, Any]] = []
        by_whole = cache(lambda photo: index.rank_like(photo, None))
        for photo, label in track(queries):
            holders = self.classes[label.name]
            others = {p: [x.box for x in labels] for p, labels in holders.items() if p != photo}
            by_box = index.rank_like(photo, label.box)
            for way, hits in ("region", by_box), ("whole", by_whole(photo)):
                precision = _precision(hits, set(others))
                precisions[f"{way}_map"].append(precision)
                if label.box.area < SMALL_AREA:
                    precisions[f"small_{way}_map"].append(precision)
            if len(examples) < EXAMPLE_QUERIES:
                source = {"photo": str(photo), "box": label.box}
                examples.append(_example(label.name, by_box, others) | {"like": source})
        names = ("region_map", "whole_map", "small_region_map", "small_whole_map")
        figures = {figure: percent(precisions[figure]) for figure in names}
        return Measured(figures=figures, queries=len(queries), details={}, examples=examples)


@dataclass(frozen=True)
class TranslationMeasure:
    """How much of a subject's top ten each of its translations brings back."""

    subjects: list[list[str]]
    title = "Translations"

    def take(self, index: IndexedSet, track: Track) -> Measured:
        shares = []
        for words in track(self.subjects):
            first, *others = ([hit.photo for hit in index.rank(word, TOP)] for word in words)
            shares += [
                (f"{words[0]}: {word}", metrics.overlap(first, top))
                for word, top in zip(words[1:], others, strict=True)
            ]
        return Measured(
            figures={
                "translation_overlap": percent(share for _, share in shares),
                "translation_majority": percent(share > 0.5 for _, share in shares),
            },
            queries=len(shares),
            details={pair: {"translation_overlap": percent([share])} for pair, share in shares},
            examples=[],
        )


def _precision(hits: list[Hit], wanted: set[Path]) -> float:
    return metrics.average_precision((hit.photo for hit in hits), wanted)


def _distinct(captions: Captions) -> list[str]:
    return list(dict.fromkeys(text for text, _ in captions))


def _recalls(
    prefix: str, captions: Captions, answers: dict[str, list[Hit]]
) -> dict[str, float | None]:
    return {
        f"{prefix}_r{depth}": percent(
            any(hit.photo == photo for hit in answers[text][:depth]) for text, photo in captions
        )
        for depth in RECALL_DEPTHS
    }


def _sample(items: Sequence[T], count: int, seed: int) -> list[T]:
    """Drawn without regard to the answers, so that every run gets the same ones."""
    return random.Random(seed).sample(items, min(count, len(items)))


def _example(query: str, hits: list[Hit], wanted: dict[Path, list[Box]]) -> dict[str, Any]:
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
