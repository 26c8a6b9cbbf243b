"""How fast indexing goes on this machine, and so how long the rest will take."""

import os
from collections import Counter, deque
from statistics import fmean

from lare_desktop.indexing.messages import Outcome
from lare_desktop.method.recipes import passes
from lare_desktop.models.catalogue import find_model
from lare_desktop.store import reports, state
from lare_desktop.store.database import Database

_WINDOW = 200  # photos
_ENOUGH = 4
# Until it has been measured: one pass of the default model on one core of a laptop.
_TYPICAL_PASS_SECONDS = 0.25


class Pace:
    def __init__(self) -> None:
        self.done: Counter[int] = Counter()  # by stage
        # For each stage, recent photos: their share of the wall clock, and whether encoded.
        self._recent: dict[int, deque[tuple[float, bool]]] = {
            stage: deque(maxlen=_WINDOW) for stage in (1, 2)
        }

    def add(self, outcome: Outcome, workers: int) -> None:
        self.done[outcome.job.stage] += 1
        sample = outcome.seconds / max(workers, 1), outcome.vectors is not None
        self._recent[outcome.job.stage].append(sample)

    def seconds_left(self, queued: dict[int, int], method: str, last_stage: int) -> float | None:
        first, second = self._recent[1], self._recent[2]
        if len(first if queued[1] else first + second) < _ENOUGH:
            return None
        left, to_refine = 0.0, float(queued[2])
        if queued[1]:
            left = queued[1] * fmean(seconds for seconds, _ in first)
            # Files that are merely recognised, as on a drive added again, need no stage two.
            to_refine += queued[1] * fmean(encoded for _, encoded in first)
        if last_stage == 1:
            return left
        if second:
            return left + to_refine * fmean(seconds for seconds, _ in second)
        if one_pass := self._pass_seconds():
            return left + to_refine * one_pass * (passes(method) - 1)
        return None if to_refine else left

    def remember(self, db: Database, model: str) -> None:
        if self.done[1] >= _ENOUGH and (seconds := self._pass_seconds()):
            state.write_settings(db, pass_seconds=seconds / find_model(model).relative_cost)

    def _pass_seconds(self) -> float | None:
        times = [seconds for seconds, encoded in self._recent[1] if encoded]
        return fmean(times) if times else None


def switch_seconds(db: Database, model: str, method: str) -> float:
    """How long both stages would take for the photos that this model and method have not seen."""
    guess = _TYPICAL_PASS_SECONDS / min(os.cpu_count() or 1, 4)
    one_pass: float = state.read_settings(db).get("pass_seconds", guess)
    photo = one_pass * find_model(model).relative_cost * passes(method)
    return photo * reports.pictures_to_encode(db, model, method)
