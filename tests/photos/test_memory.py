import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from lare_desktop.photos.memory import Budget


def test_threads_never_hold_more_than_the_budget():
    budget, held, totals = Budget(100), [], []

    def work(amount):
        with budget.borrow(amount):
            held.append(amount)
            time.sleep(0.002)
            totals.append(sum(held))
            held.remove(amount)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, [40, 40, 70, 500] * 8))
    assert {total for total in totals if total > 100} == {500}  # an outsize request runs alone


def test_a_negligible_request_does_not_wait():
    budget, done = Budget(100, negligible=5), threading.Event()

    def small():
        with budget.borrow(5):
            done.set()

    with budget.borrow(100):
        threading.Thread(target=small).start()
        assert done.wait(30)


def test_a_failure_returns_what_was_borrowed():
    budget = Budget(100)
    for _ in range(2):
        with pytest.raises(ValueError), budget.borrow(100):
            raise ValueError


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's record of peak memory")
def test_large_photos_in_many_threads_stay_in_bounded_memory(tmp_path):
    path = tmp_path / "50 megapixels.png"
    Image.new("RGB", (8160, 6120), "teal").save(path, compress_level=1)
    script = """
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from lare_desktop.photos.decode import decode
list(ThreadPoolExecutor(6).map(decode, [Path(sys.argv[1])] * 6, [320] * 6))
print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""
    peak_kilobytes = int(subprocess.check_output([sys.executable, "-c", script, path]))
    assert peak_kilobytes < 700_000  # all six at once would take 1.2 GB
