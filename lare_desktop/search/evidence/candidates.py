"""The photos that pass a query's filters. Each view of them is read once, when first needed."""

from functools import cached_property

import numpy as np

from lare_desktop.core.arrays import Ids
from lare_desktop.core.filters import Condition
from lare_desktop.core.results import Timeline
from lare_desktop.store.database import Database
from lare_desktop.store.search_reads import file_columns, moment_columns, raw_twins


class Candidates:
    def __init__(self, db: Database, condition: Condition) -> None:
        self._db, self.condition = db, condition

    @cached_property
    def pictures(self) -> Ids:
        """Of every frame."""
        (first,) = file_columns(self._db, self.condition, "files.picture_id")
        return np.flatnonzero(np.bincount(np.concatenate([first, self._moments[0]])))

    @cached_property
    def newest_pictures(self) -> Ids:
        """The same, newest first. A file's first frame comes before its others."""
        _, first, dates = self._newest
        later, later_dates = self._moments
        order = np.argsort(-np.concatenate([dates, later_dates]), kind="stable")
        return np.concatenate([first, later])[order]

    @cached_property
    def places_by_date(self) -> Ids:
        """By picture, where it comes in `newest_pictures`."""
        places = np.zeros(self.newest_pictures.max(initial=0) + 1, np.int64)
        places[self.newest_pictures] = np.arange(len(self.newest_pictures))
        return places

    @cached_property
    def timeline(self) -> Timeline:
        files, _, dates = self._newest
        shown = ~np.isin(files, raw_twins(self._db, self.condition))
        return Timeline(files[shown], dates[shown].astype("datetime64[s]"))

    @cached_property
    def _moments(self) -> list[Ids]:
        return moment_columns(self._db, self.condition, "frames.picture_id", "date")

    @cached_property
    def _newest(self) -> tuple[Ids, Ids, Ids]:
        """One file for each picture, with its picture and its date, newest first."""
        columns = "files.id", "files.picture_id", "date"
        files, pictures, dates = file_columns(self._db, self.condition, *columns)
        order = np.lexsort((files, dates))[::-1]
        order = order[np.sort(np.unique(pictures[order], return_index=True)[1])]
        return files[order], pictures[order], dates[order]
