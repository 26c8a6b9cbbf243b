"""The library as programs use it: the window, the command line and your own scripts.

Heavy modules are imported where they are first needed, so that opening a library stays cheap.
"""

import functools
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, Literal, ParamSpec, Self, TypeVar

from lare_desktop.core.arrays import Floats, Ids
from lare_desktop.core.geometry import Box
from lare_desktop.core.paths import default_library
from lare_desktop.core.profile import Profile
from lare_desktop.core.results import Example, Facets, Result, Timeline
from lare_desktop.core.settings import Settings
from lare_desktop.core.status import (
    AnalyserStatus,
    FolderStatus,
    IndexRun,
    PhotoInfo,
    Progress,
    Status,
)
from lare_desktop.indexing.analysers import ANALYSERS, Analysers
from lare_desktop.indexing.client import Indexer, Options
from lare_desktop.library import lookup
from lare_desktop.search.query.filters import FILTERS
from lare_desktop.search.query.filters.base import Filters
from lare_desktop.search.query.parsing import Query
from lare_desktop.store import database, failures, folders, photos, profiles, reports, state, tasks

if TYPE_CHECKING:
    from lare_desktop.library.albums import Albums
    from lare_desktop.library.examples import Examples
    from lare_desktop.search.engine import Searcher
    from lare_desktop.search.query.completions import Completion
    from lare_desktop.search.query.suggestions import Suggestion

_P = ParamSpec("_P")
_T = TypeVar("_T")
_QUICK_CHECK_SECONDS = 0.1  # covers a small library, and delays no command noticeably


def _explained(
    method: Callable[Concatenate["Library", _P], _T],
) -> Callable[Concatenate["Library", _P], _T]:
    """Makes a full disk or a damaged file surface as a LibraryError."""

    @functools.wraps(method)
    def wrapper(self: "Library", /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
        with database.explained(self.folder):
            return method(self, *args, **kwargs)

    return wrapper


class Library:
    """One photo library. Use one Library per thread; any number may be open at once."""

    def __init__(
        self,
        folder: Path | str | None = None,
        *,
        upgrading: Callable[[int, int], object] | None = None,
        analysers: Analysers = ANALYSERS,
        filters: Filters = FILTERS,
    ) -> None:
        """`upgrading` is told the steps done, and in all, if the library's format is old."""
        self.folder = Path(os.path.abspath(Path(folder or default_library()).expanduser()))
        self._db = database.connect(self.folder, upgrading)
        self._analysers, self._filters = tuple(analysers), tuple(filters)
        self._indexer: Indexer | None = None
        self._is_checked = False

    def close(self) -> None:
        """An indexer from `start_indexer` goes on until it is stopped or this program ends."""
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # Searching

    @functools.cached_property
    def _searcher(self) -> "Searcher":
        from lare_desktop.search.engine import Searcher

        database.check_small_tables(self._db, self.folder)
        return Searcher(self._db, self.folder, self._filters)

    @functools.cached_property
    def _examples(self) -> "Examples":
        from lare_desktop.library.examples import Examples

        return Examples(self._db)

    def search(
        self,
        query: str | Query = "",
        *,
        like: Example | None = None,
        sort: Literal["relevance", "date"] = "relevance",
        stacks: bool = True,
        matches_only: bool = True,
        closer: bool = False,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> Iterator[Result]:
        """Results, best first and lazily: take a page with `itertools.islice`."""
        with database.explained(self.folder):
            yield from self._searcher.search(
                query,
                like=like,
                sort=sort,
                stacks=stacks,
                matches_only=matches_only,
                closer=closer,
                cancelled=cancelled,
            )

    @_explained
    def timeline(self, query: str | Query = "") -> Timeline:
        """Every photo that passes the query's filters, newest first."""
        return self._searcher.timeline(query)

    @_explained
    def timeline_results(self, files: Sequence[int]) -> list[Result | None]:
        return self._searcher.timeline_results(files)

    @_explained
    def heat_map(
        self, picture: int, query: str | Query, like: Example | None = None
    ) -> Floats | None:
        return self._searcher.heat_map(picture, query, like)

    @_explained
    def understand(self, text: str) -> Query:
        """The query as `search` reads it, with what it made of any plain words."""
        return self._searcher.reader.understand(text)

    @_explained
    def completions(self, text: str) -> "list[Completion]":
        """What a half-typed filter at the end of the text may become."""
        return self._searcher.reader.completions(text)

    @_explained
    def suggestions(self, query: str | Query) -> "list[Suggestion]":
        return self._searcher.reader.suggestions(query)

    @_explained
    def facets(self) -> Facets:
        return self._searcher.reader.facets()

    @_explained
    def warm_up(self) -> None:
        self._searcher.warm_up()

    @_explained
    def scores(self, query: str | Query) -> tuple[Ids, Floats]:
        """Every picture and its exact score, for evaluation."""
        return self._searcher.scores(query)

    @_explained
    def score_with(self, profile: Profile) -> None:
        """Scores the stored vectors by another profile's recipe, for ablations."""
        self._searcher.score_with(profile)

    @_explained
    def encode_example(self, image: Path | bytes, box: Box | None = None) -> Example:
        """Makes a query of any photo, or of a box on it. Loads the image tower in this process."""
        return self._examples.encode(image if isinstance(image, bytes) else Path(image), box)

    # Photos

    @_explained
    def thumbnail(self, picture: int) -> bytes | None:
        """A JPEG, also for a photo whose drive is offline."""
        return reports.thumbnail(self._db, picture)

    @_explained
    def photo(self, path: Path | str) -> PhotoInfo:
        """What the library knows of one file. PhotoError if it is not indexed."""
        return lookup.photo_at(self._db, path)

    @_explained
    def duplicates(self) -> list[tuple[Path, ...]]:
        """Groups of files that hold the same picture."""
        return reports.duplicates(self._db)

    @_explained
    def status(self) -> Status:
        from lare_desktop.library.status import library_status

        return library_status(self._db, self.folder, self._analysers)

    @property
    def albums(self) -> "Albums":
        """Albums, favourites and saved searches."""
        from lare_desktop.library.albums import Albums

        return Albums(self._db, self.folder)

    # Settings and folders

    @_explained
    def settings(self) -> Settings:
        return state.load_settings(self._db)

    @_explained
    def configure(self, /, **changes: Any) -> None:
        """Changes any fields of Settings. A new model or method starts a switch."""
        from lare_desktop.library.settings import change_settings

        change_settings(self._writable(), **changes)

    @_explained
    def switch_estimate(self, model: str, method: str) -> float:
        """The seconds that indexing everything with this model and method would take."""
        from lare_desktop.indexing.estimates import switch_seconds

        return switch_seconds(self._db, model, method)

    @_explained
    def use_profile(self, profile: Profile) -> None:
        """Indexes with a custom recipe from `models.profiles.new_profile`."""
        with database.transaction(self._writable()):
            state.write_settings(self._db, model=profile.model, method=profile.method)
            profiles.set_target(self._db, profile)

    @_explained
    def folders(self) -> list[FolderStatus]:
        return folders.folder_statuses(self._db)

    @_explained
    def add_folder(self, path: Path | str) -> Path | None:
        """If it is a watched folder that has moved, it takes its place: returns the old path."""
        from lare_desktop.library.folders import add_folder

        return add_folder(self._writable(), path)

    @_explained
    def remove_folder(self, path: Path | str) -> None:
        """Its photos leave the results at once, and their vectors after the grace period."""
        folders.remove_folder(self._writable(), self._watched_name(path))

    @_explained
    def relocate_folder(self, old: Path | str, new: Path | str) -> None:
        from lare_desktop.library.folders import relocate_folder

        relocate_folder(self._writable(), old, new)

    @_explained
    def forget_drive(self, number: int) -> None:
        """As `remove_folder`, for one of a folder's `absent` drives that will never return."""
        folders.forget_drive(self._writable(), number)

    @_explained
    def folder_work(self, path: Path | str) -> int:
        """How many indexed photos removing this folder would forget."""
        return folders.pictures_only_in(self._db, self._watched_name(path))

    # Indexing

    @_explained
    def start_indexer(
        self, *, watch: bool, quick: bool = False, obey_battery: bool = False
    ) -> Indexer:
        """Returns at once. The indexer never downloads: it waits for a missing model."""
        self._writable()
        self._indexer = Indexer(Options(self.folder, watch, quick, obey_battery, self._analysers))
        return self._indexer

    @_explained
    def index(
        self, *, quick: bool = False, report: Callable[[Progress], None] | None = None
    ) -> IndexRun:
        """Brings every folder up to date, and returns when that is done."""
        from lare_desktop.library import running

        options = Options(self.folder, quick=quick, analysers=self._analysers)
        return running.index(self._writable(), options, report)

    @_explained
    def progress(self) -> Progress:
        """What the indexer is doing, whichever program started it. Cheap enough to poll."""
        from lare_desktop.library import running

        return running.progress(self._db, self.folder, self._indexer)

    @_explained
    def retry_failures(self) -> None:
        """Queues the files that failed, even though they have not changed."""
        failures.retry(self._writable(), final_ones_too=True)

    @_explained
    def reread(self, folder: Path | str) -> None:
        """Has the next indexing hash every file in the folder again, whatever its times say."""
        with database.transaction(self._writable()):
            photos.mark_unread(self._db, self._watched_name(folder))

    @_explained
    def hurry(self, pictures: Sequence[int]) -> None:
        """Gives these pictures, such as the ones on screen, their turn with each analyser first."""
        tasks.hurry(self._db, pictures)

    @_explained
    def analysers(self) -> list[AnalyserStatus]:
        from lare_desktop.library.analysers import statuses

        return statuses(self._db, self._analysers)

    @_explained
    def switch_analysers(self, *names: str, on: bool) -> None:
        from lare_desktop.library.analysers import switch

        switch(self._writable(), self._analysers, list(names), on=on)

    def _watched_name(self, path: Path | str) -> str:
        from lare_desktop.library.folders import watched_name

        return watched_name(self._db, path)

    def _writable(self) -> database.Database:
        """The connection, after a brief look for damage that writing could make worse."""
        if not self._is_checked:
            database.check_integrity(self._db, self.folder, _QUICK_CHECK_SECONDS)
            self._is_checked = True
        return self._db
