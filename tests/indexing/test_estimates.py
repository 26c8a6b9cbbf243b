import pytest

from lare_desktop.indexing.estimates import Pace
from lare_desktop.indexing.work.commits import Tally
from lare_desktop.indexing.work.messages import ModelLoaded, Outcome
from lare_desktop.method.recipes import passes
from lare_desktop.store.records import Job, Stamp


def paced(*samples):
    pace = Pace()
    for stage, seconds, in_model in samples * 4:
        job = Job(1, "a.jpg", Stamp(0, 0), stage, None, None)
        pace.add(Outcome(job, job.stamp, seconds=seconds, encoding_seconds=in_model), workers=2)
    return pace


def test_there_is_no_estimate_before_anything_is_measured():
    assert Pace().seconds_left({1: 100, 2: 0}, "lare", 2) is None


def test_the_estimate_includes_the_stage_to_come():
    pace = paced((1, 0.2, 0.1))
    assert pace.seconds_left({1: 100, 2: 0}, "lare", 1) == pytest.approx(10)
    assert pace.seconds_left({1: 100, 2: 0}, "lare", 2) == pytest.approx(10 + 5 * passes("lare"))


def test_stage_two_is_estimated_from_its_own_pace_once_known():
    assert paced((1, 0.2, 0.1), (2, 1, 0)).seconds_left({1: 0, 2: 10}, "lare", 2) == 5


def test_files_that_are_only_recognised_promise_no_stage_two():
    assert paced((1, 0.02, 0)).seconds_left({1: 100, 2: 0}, "lare", 2) == pytest.approx(1)


def test_a_runs_seconds_go_from_first_read_to_last_commit_less_model_loading(rig, monkeypatch):
    tally = Tally()
    tally.add_load(ModelLoaded("cpu", started=101, finished=104))
    with monkeypatch.context() as patch:
        patch.setattr("time.monotonic", lambda: 110)
        tally.add_commit({1: 100, 2: 100.5})
        tally.add_commit({1: 106})
    run = tally.result(rig.library._db)
    assert (run.encoded, run.seconds) == (2, 7)
