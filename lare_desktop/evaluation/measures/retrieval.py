"""Measurements of ranking alone: by captions, by a drawn box, and in other languages."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from lare_desktop.evaluation.measures import metrics
from lare_desktop.evaluation.measures.measure import (
    EXAMPLE_QUERIES,
    SMALL_AREA,
    TOP,
    Classes,
    Measured,
    Track,
    example,
    precision_of,
    sample,
)
from lare_desktop.evaluation.measures.metrics import percent
from lare_desktop.evaluation.sets.indexed_set import Hit, IndexedSet
from lare_desktop.evaluation.sets.photo_set import Captions

RECALL_DEPTHS = (1, 5, 10)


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
                example(text, answers[text], {photo: []})
                for text, photo in sample(self.captions, EXAMPLE_QUERIES, self.seed)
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
        queries = sample(candidates, self.count, self.seed)
        precisions: dict[str, list[float]] = defaultdict(list)
        examples: list[dict[str, Any]] = []
        by_whole = cache(lambda photo: index.rank_like(photo, None))
        for photo, label in track(queries):
            holders = self.classes[label.name]
            others = {p: [x.box for x in labels] for p, labels in holders.items() if p != photo}
            by_box = index.rank_like(photo, label.box)
            for way, hits in ("region", by_box), ("whole", by_whole(photo)):
                precision = precision_of(hits, set(others))
                precisions[f"{way}_map"].append(precision)
                if label.box.area < SMALL_AREA:
                    precisions[f"small_{way}_map"].append(precision)
            if len(examples) < EXAMPLE_QUERIES:
                source = {"photo": str(photo), "box": label.box}
                examples.append(example(label.name, by_box, others) | {"like": source})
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
