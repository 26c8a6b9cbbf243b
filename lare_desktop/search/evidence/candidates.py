"""The photos that pass a query's filters. Each view of them is read once, when first needed."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lare_desktop.core.arrays import Ids
from lare_desktop.core.filters import Filter
from lare_desktop.core.results import Timeline
from lare_desktop.store.database import Database
from lare_desktop.store.search_filters import condition_of
from lare_desktop.store.search_reads import file_columns, raw_twins


class Candidates:
    def __init__(self, db: Database, filters: Sequence[Filter]) -> None:
        self._db = db
        self.condition = condition_of(db, filters)

    @cached_property
    def pictures(self) -> Ids:
        (pictures,) = file_columns(self._db, self.condition, "picture_id")
        return np.flatnonzero(np.bincount(pictures))

    @property
    def newest_pictures(self) -> Ids:
        return self._newest[1]

    @cached_property
    def timeline(self) -> Timeline:
        files, _, dates = self._newest
        shown = ~np.isin(files, raw_twins(self._db, self.condition))
        return Timeline(files[shown], dates[shown].astype("datetime64[s]"))

    @cached_property
    def _newest(self) -> tuple[Ids, Ids, Ids]:
        """One file for each picture, with its picture and its date, newest first."""
        files, pictures, dates = file_columns(self._db, self.condition, "id", "picture_id", "date")
        order = np.lexsort((files, dates))[::-1]
        order = order[np.sort(np.unique(pictures[order], return_index=True)[1])]
        return files[order], pictures[order], dates[order]
