"""Measurements of what a user sees for a thing's name or description: rank, box and match."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lare_desktop.core.geometry import Box
from lare_desktop.evaluation.measures import metrics
from lare_desktop.evaluation.measures.measure import (
    EXAMPLE_QUERIES,
    FEWEST_PHOTOS,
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

# Model-written. They suit sets of everyday photos, such as COCO.
ABSENT_THINGS = (
    "erupting volcano", "astronaut on the moon", "coral reef", "x-ray of a hand",
    "northern lights", "penguin", "crocodile", "pyramids of giza", "jellyfish", "kangaroo",
    "spiral galaxy", "submarine", "igloo", "octopus", "rocket launch", "qwxzv jkplm",
    "IMG_8812", "20190621", "screenshot", "Brannock",
)  # fmt: skip
SCENES = (
    "wedding", "birthday party", "sunset", "beach", "kitchen", "city street", "restaurant",
    "night", "winter", "market",
)  # fmt: skip
_SCENE_RESULTS = 5
_CLASS_FIGURES = ("small_map", "object_map", "match_f1", "present_found")
_BOX_FIGURES = ("box_fit", "box_off", "small_fit", "box_hit")

Places = dict[Path, list[Box]]


@dataclass(frozen=True)
class ObjectMeasure:
    """Each class's bare name as a query."""

    classes: Classes
    seed: int
    title = "Objects"

    def take(self, index: IndexedSet, track: Track) -> Measured:
        values: dict[str, list[float]] = defaultdict(list)
        details, examples = {}, {}
        for name in track(list(self.classes)):
            objects, hits = _places(self.classes, name), index.rank(name)
            small = {p for p, boxes in objects.items() if all(b.area < SMALL_AREA for b in boxes)}
            own = _ranking_values(hits, objects) | _box_values(hits, objects, small)
            if len(small) >= FEWEST_PHOTOS:
                hits = [hit for hit in hits if hit.photo in small or hit.photo not in objects]
                own["small_map"] = [precision_of(hits, small)]
            for figure, each in own.items():
                values[figure] += each
            details[name] = {it: percent(own.get(it, [])) for it in (*_CLASS_FIGURES, "box_fit")}
            examples[name] = example(name, hits, objects)
        with_small = [name for name, row in details.items() if row["small_map"] is not None]
        chosen = sample(with_small or list(details), EXAMPLE_QUERIES, self.seed)
        return Measured(
            figures={it: percent(values[it]) for it in (*_CLASS_FIGURES, *_BOX_FIGURES)},
            queries=len(details),
            details=details,
            examples=[examples[name] for name in chosen],
        )


@dataclass(frozen=True)
class UnlabelledMeasure:
    """Queries that need no labels: absent things should match nothing, and scenes show no box."""

    absent: Sequence[str]
    scenes: Sequence[str]
    title = "Absent things and scenes"

    def take(self, index: IndexedSet, track: Track) -> Measured:
        hits = {it: index.rank(it, _SCENE_RESULTS) for it in track([*self.absent, *self.scenes])}
        quiet = (not any(hit.match for hit in hits[it]) for it in self.absent)
        plain = (hit.scene for it in self.scenes for hit in hits[it])
        figures = {"absent_quiet": percent(quiet), "scene_plain": percent(plain)}
        return Measured(figures=figures, queries=len(hits), details={}, examples=[])


@dataclass(frozen=True)
class PhraseMeasure:
    """Each phrase that describes one object as a query."""

    phrases: Classes
    seed: int
    title = "Phrases"

    def take(self, index: IndexedSet, track: Track) -> Measured:
        answers = {text: index.rank(text, TOP) for text in track(list(self.phrases))}
        places = {text: _places(self.phrases, text) for text in answers}
        right = {text: [it for it in answers[text] if it.photo in places[text]] for text in answers}
        figures = {
            "phrase_r10": percent(map(bool, right.values())),
            "phrase_match": percent(any(it.match for it in hits) for hits in right.values()),
            "phrase_fit": percent(_fits(it, places[text]) for text in right for it in right[text]),
        }
        chosen = sample(list(answers), EXAMPLE_QUERIES, self.seed)
        examples = [example(text, answers[text], places[text]) for text in chosen]
        return Measured(figures=figures, queries=len(answers), details={}, examples=examples)


def _places(classes: Classes, name: str) -> Places:
    return {photo: [label.box for label in labels] for photo, labels in classes[name].items()}


def _fits(hit: Hit, objects: Places) -> bool:
    return metrics.box_fits(hit.box, hit.scene, objects[hit.photo])


def _ranking_values(hits: list[Hit], objects: Places) -> dict[str, list[float]]:
    matches = {hit.photo for hit in hits if hit.match}
    return {
        "object_map": [precision_of(hits, set(objects))],
        "match_f1": [metrics.f1(matches, set(objects))],
        "present_found": [bool(matches & set(objects))],
    }


def _box_values(hits: list[Hit], objects: Places, small: set[Path]) -> dict[str, list[float]]:
    first = [hit for hit in hits[:TOP] if hit.photo in objects]
    by_photo = {hit.photo: hit for hit in hits}
    of_small = [by_photo.get(photo, Hit(photo)) for photo in small]
    return {
        "box_fit": [_fits(hit, objects) for hit in first],
        "box_off": [metrics.box_is_off(it.box, it.scene, objects[it.photo]) for it in first],
        "small_fit": [_fits(hit, objects) for hit in of_small],
        "box_hit": [metrics.box_finds(hit.box, objects[hit.photo]) for hit in of_small],
    }
