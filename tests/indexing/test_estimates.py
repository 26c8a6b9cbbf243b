import pytest

from lare_desktop.core.settings import Settings
from lare_desktop.indexing.analysers import Crops, Vectors, in_use
from lare_desktop.indexing.estimates import Pace
from lare_desktop.indexing.tally import Tally
from lare_desktop.indexing.work.messages import ModelLoaded, Outcome
from lare_desktop.method.recipes import passes
from lare_desktop.store.queue import Lengths
from lare_desktop.store.records import Job, Stamp

BOTH = in_use([Vectors, Crops], Settings(), 1)
ALL_UNREAD = Lengths(100, 0, {"vectors": 0, "crops": 0})


def paced(*samples):
    pace = Pace(BOTH)
    for name, seconds, in_model in samples * 4:
        outcome = Outcome(
            Job(1, "a.jpg", Stamp(0, 0), None, None, (name,)), Stamp(0, 0), 0, seconds
        )
        if in_model:
            outcome.results, outcome.analysing_seconds = {name: b""}, {name: in_model}
        pace.add(outcome, workers=2)
    return pace


def test_there_is_no_estimate_before_anything_is_measured():
    assert paced().seconds_left(ALL_UNREAD, BOTH) is None


def test_the_estimate_includes_the_analysers_to_come():
    pace = paced(("vectors", 0.2, 0.1))
    assert pace.seconds_left(ALL_UNREAD, BOTH[:1]) == pytest.approx(10)
    assert pace.seconds_left(ALL_UNREAD, BOTH) == pytest.approx(10 + 5 * passes("lare"))


def test_an_analyser_is_estimated_from_its_own_pace_once_known():
    pace = paced(("vectors", 0.2, 0.1), ("crops", 1, 0.8))
    assert pace.seconds_left(Lengths(0, 0, {"vectors": 0, "crops": 10}), BOTH) == pytest.approx(5)


def test_files_that_are_only_recognised_promise_no_more_work():
    assert paced(("vectors", 0.02, 0)).seconds_left(ALL_UNREAD, BOTH) == pytest.approx(1)


def test_a_runs_seconds_go_from_first_read_to_last_commit_less_model_loading(rig, monkeypatch):
    tally = Tally()
    tally.add_load(ModelLoaded("cpu", started=101, finished=104))
    with monkeypatch.context() as patch:
        patch.setattr("time.monotonic", lambda: 110)
        tally.add_commit({1: 100, 2: 100.5})
        tally.add_commit({1: 106})
    run = tally.result(rig.library._db)
    assert (run.encoded, run.seconds) == (2, 7)
