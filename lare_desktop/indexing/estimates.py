"""How fast indexing goes on this machine, and so how long the rest will take."""

import os
from collections import Counter, deque
from statistics import fmean
from typing import NamedTuple

from lare_desktop.indexing.work.messages import Outcome
from lare_desktop.method.recipes import passes
from lare_desktop.models.catalogue import find_model
from lare_desktop.store import reports, state
from lare_desktop.store.database import Database

_WINDOW = 200  # photos
_ENOUGH = 4
# Until it has been measured: one pass of the default model on one core of a laptop.
_TYPICAL_PASS_SECONDS = 0.25


class _Sample(NamedTuple):
    """One photo's share of the wall clock, in seconds."""

    seconds: float
    in_model: float


class Pace:
    def __init__(self) -> None:
        self.done: Counter[int] = Counter()  # by stage
        self._recent: dict[int, deque[_Sample]] = {stage: deque(maxlen=_WINDOW) for stage in (1, 2)}

    def add(self, outcome: Outcome, workers: int) -> None:
        self.done[outcome.job.stage] += 1
        share = 1 / max(workers, 1)
        sample = _Sample(outcome.seconds * share, outcome.encoding_seconds * share)
        self._recent[outcome.job.stage].append(sample)

    def seconds_left(self, queued: dict[int, int], method: str, last_stage: int) -> float | None:
        first, second = self._recent[1], self._recent[2]
        if len(first if queued[1] else first + second) < _ENOUGH:
            return None
        left, to_refine = 0.0, float(queued[2])
        if queued[1]:
            left = queued[1] * fmean(sample.seconds for sample in first)
            # Files that are merely recognised, as on a drive added again, need no stage two.
            to_refine += queued[1] * fmean(sample.in_model > 0 for sample in first)
        if last_stage == 1:
            return left
        if second:
            return left + to_refine * fmean(sample.seconds for sample in second)
        if typical := self._typical_first_stage():
            # Stage two decodes once more, and then makes every pass but the first.
            decoding = typical.seconds - typical.in_model
            crops = typical.in_model * (passes(method) - 1)
            return left + (to_refine * (decoding + crops) if crops else 0.0)
        return None if to_refine else left

    def remember(self, db: Database, model: str) -> None:
        if self.done[1] >= _ENOUGH and (typical := self._typical_first_stage()):
            state.write_settings(
                db,
                pass_seconds=typical.in_model / find_model(model).relative_cost,
                decode_seconds=typical.seconds - typical.in_model,
            )

    def _typical_first_stage(self) -> _Sample | None:
        encoded = [sample for sample in self._recent[1] if sample.in_model]
        return _Sample(*map(fmean, zip(*encoded, strict=True))) if encoded else None


def switch_seconds(db: Database, model: str, method: str) -> float:
    """How long both stages would take for the photos that this model and method have not seen."""
    guess = _TYPICAL_PASS_SECONDS / min(os.cpu_count() or 1, 4)
    measured: dict[str, float] = state.read_settings(db)
    photo = measured.get("pass_seconds", guess) * find_model(model).relative_cost * passes(method)
    photo += measured.get("decode_seconds", 0.0) * min(passes(method), 2)  # once for each stage
    return photo * reports.pictures_to_encode(db, model, method)
