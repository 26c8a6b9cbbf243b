"""How fast indexing goes on this machine, and so how long the rest will take."""

import os
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from statistics import fmean

from lare_desktop.indexing.analysers.base import Analyser
from lare_desktop.indexing.work.messages import Outcome
from lare_desktop.method.recipes import passes
from lare_desktop.models.catalogue import find_model
from lare_desktop.store import reports, state
from lare_desktop.store.database import Database
from lare_desktop.store.queue import Lengths

_WINDOW = 200  # photos: enough to even out their sizes, and few enough to follow a change of drive
_ENOUGH = 4  # photos, before any estimate is shown
# Until it has been measured: one pass of the default model on one core of a laptop.
_TYPICAL_PASS_SECONDS = 0.25
_TYPICAL_CORES = 4  # more seldom help as much as their number says


def _recent() -> deque[float]:
    return deque(maxlen=_WINDOW)


class Pace:
    """Times are one photo's share of the wall clock. Photos go in a first pass and a later one."""

    def __init__(self, analysers: Sequence[Analyser]) -> None:
        self._first = [it.name for it in analysers if it.goes_first]
        self.done: Counter[bool] = Counter()  # by whether in the first pass
        self._analysing: dict[str, deque[float]] = defaultdict(_recent)
        self._decoding: dict[bool, deque[float]] = defaultdict(_recent)  # with the reading
        self._first_pass = _recent()  # all in all, for files that are merely recognised too
        self._is_new = _recent()

    def add(self, outcome: Outcome, workers: int) -> None:
        share = 1 / max(workers, 1)
        job = outcome.job
        is_first = job.only_describing or any(name in self._first for name in job.analysers)
        self.done[is_first] += 1
        if is_first:
            self._first_pass.append(outcome.seconds * share)
            self._is_new.append(bool(outcome.results))
        for name, seconds in outcome.analysing_seconds.items():
            self._analysing[name].append(seconds * share)
        if outcome.analysing_seconds:
            rest = outcome.seconds - sum(outcome.analysing_seconds.values())
            self._decoding[is_first].append(rest * share)

    def left(self, queued: Lengths) -> tuple[int, int]:
        """The photos that await the first pass, and the later one."""
        first = [count for name, count in queued.tasks.items() if name in self._first]
        later = [count for name, count in queued.tasks.items() if name not in self._first]
        return queued.unread + queued.undescribed + max(first, default=0), max(later, default=0)

    def seconds_left(self, queued: Lengths, analysers: Sequence[Analyser]) -> float | None:
        first, later = self.left(queued)
        if (len(self._first_pass) if first else self.done.total()) < _ENOUGH:
            return None
        seconds = first * fmean(self._first_pass) if first else 0.0
        # Files that are merely recognised, as on a drive added again, need nothing more.
        to_come = queued.unread * fmean(self._is_new) if first else 0.0
        analysers = [it for it in analysers if not it.goes_first]
        if not analysers or not later + to_come:
            return seconds
        if not self._analysing:
            return None
        seconds += (later + to_come) * fmean(self._decoding[False] or self._decoding[True])
        return seconds + sum(
            (queued.tasks[it.name] + to_come) * self._seconds_in(it, analysers) for it in analysers
        )

    def remember(self, db: Database, model: str) -> None:
        """For the estimate of a switch."""
        if len(self._decoding[True]) >= _ENOUGH:
            state.write_settings(
                db,
                pass_seconds=self._pass_seconds([]) / find_model(model).relative_cost,
                decode_seconds=fmean(self._decoding[True]),
            )

    def _seconds_in(self, analyser: Analyser, others: Sequence[Analyser]) -> float:
        measured = self._analysing.get(analyser.name)
        return fmean(measured) if measured else analyser.cost * self._pass_seconds(others)

    def _pass_seconds(self, later: Sequence[Analyser]) -> float:
        """One pass of the model, by the first analyser that has been timed."""
        costs = dict.fromkeys(self._first, 1.0) | {it.name: it.cost for it in later}
        timed = (fmean(self._analysing[it]) / costs[it] for it in costs if it in self._analysing)
        return next(timed, _TYPICAL_PASS_SECONDS)


def switch_seconds(db: Database, model: str, method: str) -> float:
    """How long the photos that this model and method have not seen would take to encode."""
    guess = _TYPICAL_PASS_SECONDS / min(os.cpu_count() or 1, _TYPICAL_CORES)
    measured: dict[str, float] = state.read_settings(db)
    photo = measured.get("pass_seconds", guess) * find_model(model).relative_cost * passes(method)
    photo += measured.get("decode_seconds", 0.0) * min(passes(method), 2)  # again for its crops
    return photo * reports.pictures_to_encode(db, model, method)
