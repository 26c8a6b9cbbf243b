import os
import time
from functools import partial

import psutil
import pytest

from lare_desktop.gui.helper import Helper


@pytest.fixture
def helper(qapp, tmp_path):
    helper = Helper("test", tmp_path, idle_seconds=0.05)
    yield helper
    helper.close()


@pytest.fixture
def answers(qtbot, helper):
    """Runs jobs, and gives what came of them: values and problems alike."""

    def run(*jobs, topic=None):
        got = []
        for job in jobs:
            helper.submit(job, got.append, got.append, topic)
        qtbot.waitUntil(lambda: not helper.busy, timeout=60_000)
        return got

    return run


def test_the_newest_job_of_a_topic_wins(answers):
    assert answers(partial(abs, -1), partial(abs, -2), partial(abs, -3), topic="one") == [3]


def test_a_crash_fails_one_job_and_the_next_one_runs(answers):
    crash, value = answers(partial(os._exit, 1), partial(abs, -2))
    assert "crashed" in crash
    assert value == 2


def test_a_job_that_hangs_is_stopped(answers, helper):
    helper._patience = 0.1
    assert "too long" in answers(partial(time.sleep, 600))[0]


def test_an_idle_helper_exits(answers, qtbot):
    (pid,) = answers(os.getpid)
    assert pid != os.getpid()
    qtbot.waitUntil(lambda: not psutil.pid_exists(pid), timeout=60_000)
