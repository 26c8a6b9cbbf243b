"""The parts of `lare bench`. The user's library and photos are only ever read."""

import itertools
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import Any

from lare_desktop.api import Library
from lare_desktop.core.errors import UsageError
from lare_desktop.core.geometry import Box
from lare_desktop.evaluation.bench import searching
from lare_desktop.evaluation.bench.commands import run_lare
from lare_desktop.evaluation.bench.generated import generate
from lare_desktop.evaluation.bench.rescan import time_rescan
from lare_desktop.evaluation.bench.text import time_reading
from lare_desktop.evaluation.sets.indexed_set import link_photos
from lare_desktop.evaluation.sets.photo_set import photo_names
from lare_desktop.evaluation.workspace import Progress
from lare_desktop.models.profiles import new_profile

Figures = dict[str, Any]

_MOST_REAL_PHOTOS = 400  # a few minutes' work, and enough to even out their sizes
_COMMAND_RUNS = 5  # for a median


@dataclass
class Bench:
    library: Path  # gives the model and method, and the real vectors if it has any
    folder: Path | None  # real photos
    work: Path
    size: int
    runs: int
    thumbnails: bool
    report: Progress

    def __post_init__(self) -> None:
        self._texts = searching.queries()

    def indexing(self) -> Figures:
        """Photos a second, into an empty library."""
        with self._scratch() as scratch:
            quick = self._index(scratch / "staged", "--quick")
            crops = self._index(scratch / "staged")
            return {"quick": quick, "stage_two": crops, "full": self._index(scratch / "full")}

    def search(self) -> Figures:
        with Library(self.generated) as library:
            figures = searching.time_searches(library, self._texts, self.runs)
            if self.folder:
                photos = itertools.cycle(sorted(self._photos.iterdir()))

                def by_region() -> None:
                    example = library.encode_example(next(photos), Box(0.4, 0.4, 0.6, 0.6))
                    searching.page(library.search(like=example, matches_only=False))

                by_region()
                figures["by_region"] = searching.timings(by_region, self.runs // 4 + 1)
        return figures

    def agreement(self) -> Figures:
        with Library(self.generated) as library:
            return {"top_50_percent": searching.agreement(library, self._texts, self.runs // 4 + 1)}

    def startup(self) -> Figures:
        """Whole commands, from the start of the process to its end."""
        texts = itertools.islice(self._texts, _COMMAND_RUNS)
        searches = [run_lare(self.generated, "search", "--all", text) for text in texts]
        statuses = [run_lare(self.generated, "status") for _ in range(_COMMAND_RUNS)]
        return {
            "search_s": round(median(it.seconds for it in searches), 2),
            "status_s": round(median(it.seconds for it in statuses), 2),
        }

    def disk(self) -> Figures:
        with Library(self.generated) as library:
            vector_bytes = library.status().vector_bytes
        total = sum(it.stat().st_size for it in self.generated.rglob("*") if it.is_file())
        return {
            "vectors_kb_per_photo": round(vector_bytes / self.size / 1000, 1),
            "library_kb_per_photo": round(total / self.size / 1000, 1),
        }

    def rescan(self) -> Figures:
        with self._scratch() as scratch:
            times = vars(time_rescan(scratch, self.size))
        return {
            f"{name}_s": round(times[name], 2) for name in ("first_scan", "rescan", "plain_walk")
        }

    def text(self) -> Figures:
        return time_reading(sorted(self._photos.iterdir()))

    def growth(self) -> Figures:
        """Indexing, searching meanwhile, and starting a switch, in a copy of the large library."""
        with self._scratch() as scratch:
            copy = shutil.copytree(self.generated, scratch / "library")
            figures: Figures = {"indexing": self._index(copy)}
            with Library(copy) as library:
                other = "thorough" if library.settings().method != "thorough" else "lare"
                profile = new_profile(library.settings().model, other)
                library.warm_up()
                started = time.perf_counter()
                library.use_profile(profile)
                figures["start_switch_s"] = round(time.perf_counter() - started, 2)
                figures["search_meanwhile"] = self._search_while_indexing(library)
        return figures

    def _search_while_indexing(self, library: Library) -> Figures:
        indexer = library.start_indexer(watch=False)
        try:
            while indexer.alive and not library.progress().done:
                indexer.wait(0.1)
            return searching.timings(
                lambda: searching.page(library.search(next(self._texts), matches_only=False)),
                self.runs // 2 + 1,
            )
        finally:
            indexer.stop()

    @cached_property
    def generated(self) -> Path:
        """Kept in the work folder, since a large one takes minutes to make."""
        target = self.work / f"library-{self.size}"
        if not target.exists():
            with Library(self.library) as library:
                source = self.library if library.status().indexed else self.work / "real"
            if source != self.library:
                self._index(source)
            with self._scratch() as scratch:
                generate(source, scratch / "library", self.size, self.thumbnails, self.report)
                (scratch / "library").rename(target)
        return target

    @cached_property
    def _photos(self) -> Path:
        if self.folder is None:
            raise UsageError("This part needs real photos. Name a folder of them.")
        names = itertools.islice(photo_names(self.folder, self.work, {}), _MOST_REAL_PHOTOS)
        if not link_photos([self.folder / name for name in names], self.work / "photos"):
            raise UsageError(f"There are no photos in {self.folder}.")
        return self.work / "photos"

    def _index(self, library: Path, *options: str) -> Figures:
        with Library(self.library) as own:
            settings = own.settings()
        choices = (
            "--model",
            settings.model,
            "--method",
            settings.method,
            "--device",
            settings.device,
        )
        run = run_lare(library, "index", self._photos, *choices, *options)
        encoded, seconds = run.output["encoded"], run.output["seconds"]
        return {
            "photos_per_s": round(encoded / seconds, 2) if encoded else None,
            "peak_mb": run.peak_megabytes,
        }

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(dir=self.work) as folder:
            yield Path(folder)
