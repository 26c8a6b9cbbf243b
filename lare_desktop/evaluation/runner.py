"""Takes every measurement of a photo set for one variant, reusing whatever is finished."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field
from functools import cache, partial
from typing import Any

from lare_desktop import __version__
from lare_desktop.api import Library
from lare_desktop.core.errors import LareError, UsageError
from lare_desktop.core.status import Progress as IndexerProgress
from lare_desktop.evaluation.measures import objects, retrieval
from lare_desktop.evaluation.measures.measure import FEWEST_PHOTOS, Measure, Measured, classes_of
from lare_desktop.evaluation.sets.indexed_set import IndexedSet, link_photos
from lare_desktop.evaluation.sets.photo_set import PhotoSet
from lare_desktop.evaluation.variants import Variant
from lare_desktop.evaluation.workspace import Progress, Workspace, digest, stamp, track
from lare_desktop.library.settings import check_changes
from lare_desktop.method.objects import NAME as OBJECTS
from lare_desktop.method.recipes import RECIPES
from lare_desktop.models.catalogue import DETECTOR
from lare_desktop.models.install import is_installed


@dataclass(frozen=True)
class Options:
    objects_only: bool = False
    csls: bool = False
    region_queries: int = 0
    translations: list[list[str]] = field(default_factory=list)
    absent: Sequence[str] = objects.ABSENT_THINGS
    scenes: Sequence[str] = objects.SCENES
    seed: int = 0
    closer: bool = False
    detector: bool = True  # if it is installed
    quick: bool = False  # stage one alone
    device: str = "auto"
    search_again: bool = False

    def __post_init__(self) -> None:
        check_changes(device=self.device)


@dataclass(frozen=True)
class Row:
    photo_set: str
    photos: int
    variant: Variant
    fingerprint: str
    detector: bool
    measured: dict[str, Measured]  # by the measure's title
    failures: dict[str, str]  # photos that could not be indexed, and so were never found

    @property
    def figures(self) -> dict[str, float | None]:
        return {name: x for part in self.measured.values() for name, x in part["figures"].items()}


def plan(photo_set: PhotoSet, options: Options) -> list[Measure]:
    """What can be measured on this set, of what the options ask for."""
    planned: list[Measure] = []
    classes = classes_of(photo_set.photos)
    if classes:
        planned.append(objects.ObjectMeasure(classes, options.seed))
        planned.append(objects.UnlabelledMeasure(options.absent, options.scenes))
    if phrases := classes_of(photo_set.phrases, fewest=1):
        planned.append(objects.PhraseMeasure(phrases, options.seed))
    for kind, captions in photo_set.captions.items():
        if captions and not options.objects_only:
            planned.append(retrieval.CaptionMeasure(kind, captions, options.seed))
            if options.csls:
                planned.append(retrieval.CslsMeasure(kind, captions, options.seed))
    if classes and options.region_queries:
        planned.append(retrieval.RegionMeasure(classes, options.region_queries, options.seed))
    if options.translations:
        planned.append(retrieval.TranslationMeasure(options.translations))
    if not planned:
        raise UsageError(
            f"There is nothing to measure in {photo_set.name}: no captions to search for, and no "
            f"class labelled in {FEWEST_PHOTOS} photos or more."
        )
    return planned


class Runner:
    def __init__(self, photo_set: PhotoSet, options: Options, work: Workspace) -> None:
        self._set, self._options, self._work = photo_set, options, work
        self._measures = plan(photo_set, options)
        self._contents = digest([stamp(photo) for photo in photo_set.photos])
        self._folder = work.folder / "sets" / digest(list(photo_set.photos))

    def run(self, variant: Variant, progress: Progress) -> Row:
        def report(step: str, done: int, total: int) -> None:
            progress(f"{self._set.name}, {variant.title}: {step}", done, total)

        profile = variant.profile()
        key = [__version__, self._contents, profile.fingerprint, self._options.quick]
        detector = self._uses_detector(variant)
        key += [detector, self._options.closer]
        remember = partial(self._work.remember, again=self._options.search_again)
        with ExitStack() as stack:
            # Opened only if something is still to be measured.
            index = cache(lambda: self._index(variant, stack, report))

            def take(measure: Measure) -> Measured:
                return measure.take(index(), partial(track, report, measure.title))

            failures = remember([key, "failures"], lambda: index().failures())
            measured = {
                measure.title: remember([key, repr(measure)], partial(take, measure))
                for measure in self._measures
            }
        count = len(self._set.photos)
        return Row(
            self._set.name, count, variant, profile.fingerprint, detector, measured, failures
        )

    def _uses_detector(self, variant: Variant) -> bool:
        is_wanted = self._options.detector and not self._options.quick
        return is_wanted and RECIPES[variant.method].regions > 0 and is_installed(DETECTOR.id)

    def _index(self, variant: Variant, stack: ExitStack, report: Progress) -> IndexedSet:
        stored = variant.encoding().profile()
        quick = self._options.quick
        originals = link_photos(list(self._set.photos), self._folder / "photos")
        name = stored.fingerprint + ("-quick" if quick else "")
        library = stack.enter_context(Library(self._folder / name))
        library.configure(device=self._options.device)
        library.use_profile(stored)
        others = [it.name for it in library.analysers() if it.optional]
        library.switch_analysers(*others, on=False)  # only looks are measured
        library.switch_analysers(OBJECTS, on=self._uses_detector(variant))
        library.add_folder(self._folder / "photos")

        def follow(now: IndexerProgress) -> None:
            if now.state in ("indexing", "refining"):
                report(now.state.capitalize(), now.done, now.total)

        library.index(quick=quick, report=follow)
        status = library.status()
        if not status.indexed or status.files != len(originals) or status.pending:
            cause = status.failures[0].reason if status.failures else "they could not be reached"
            raise LareError(
                f"Only {status.indexed:,} of the {len(originals):,} photos of {self._set.name} "
                f"were indexed: {cause}."
            )
        library.score_with(variant.profile())
        return IndexedSet(library, originals, self._options.closer)


def as_json(rows: Sequence[Row], options: Options) -> dict[str, Any]:
    return {
        "version": __version__,
        "options": asdict(options),
        "rows": [
            {
                "set": row.photo_set,
                "photos": row.photos,
                **asdict(row.variant),
                "fingerprint": row.fingerprint,
                "detector": row.detector,
                "figures": row.figures,
                "queries": {title: part["queries"] for title, part in row.measured.items()},
                "details": {
                    t: part["details"] for t, part in row.measured.items() if part["details"]
                },
                "failures": row.failures,
            }
            for row in rows
        ],
    }
