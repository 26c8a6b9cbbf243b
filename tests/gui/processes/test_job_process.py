import os
import time
from functools import partial

import psutil
import pytest

from lare_desktop.gui.processes.job_process import JobProcess


@pytest.fixture
def process(qapp, tmp_path):
    process = JobProcess("test", tmp_path, idle_seconds=0.05)
    yield process
    process.close()


@pytest.fixture
def answers(qtbot, process):
    """Runs jobs, and gives what came of them: values and problems alike."""

    def run(*jobs, topic=None):
        got = []
        for job in jobs:
            process.submit(job, got.append, got.append, topic)
        qtbot.waitUntil(lambda: not process.waiting, timeout=60_000)
        return got

    return run


def test_the_newest_job_of_a_topic_wins(answers):
    assert answers(partial(abs, -1), partial(abs, -2), partial(abs, -3), topic="one") == [3]


def test_a_crash_fails_one_job_and_the_next_one_runs(answers):
    crash, value = answers(partial(os._exit, 1), partial(abs, -2))
    assert "crashed" in crash
    assert value == 2


def test_a_job_that_hangs_is_stopped(answers, process):
    process._patience = 0.1
    assert "too long" in answers(partial(time.sleep, 600))[0]


def test_a_job_learns_that_it_is_unwanted(answers, process, qtbot, tmp_path):
    process._idle.timeout.disconnect()
    (pid,) = answers(os.getpid)
    wait = "from lare_desktop.gui.processes.serving import unwanted; unwanted.wait()"
    process.submit(partial(exec, f"open({str(tmp_path / 'began')!r}, 'w'); {wait}", {}), topic="a")
    qtbot.waitUntil((tmp_path / "began").exists, timeout=60_000)
    assert answers(os.getpid, topic="a") == [pid]


def test_an_unwanted_job_that_hangs_does_not_hold_up_the_next(answers, process, qtbot):
    process._patience_unwanted = 0.1
    process.submit(partial(time.sleep, 600), topic="a")
    qtbot.waitUntil(lambda: process._child is not None, timeout=60_000)
    assert answers(partial(abs, -2), topic="a") == [2]


def test_an_idle_process_exits(answers, qtbot):
    (pid,) = answers(os.getpid)
    assert pid != os.getpid()
    qtbot.waitUntil(lambda: not psutil.pid_exists(pid), timeout=60_000)
