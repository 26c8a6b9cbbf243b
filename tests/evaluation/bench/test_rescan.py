from itertools import count

from lare_desktop.api import Library
from lare_desktop.evaluation.bench.rescan import RescanTimes, time_rescan


def test_the_timed_scans_cover_every_generated_file(tmp_path):
    times = time_rescan(tmp_path, 250, clock=count().__next__)
    assert times == RescanTimes(files=250, first_scan=1, rescan=1, plain_walk=1)
    with Library(tmp_path / "library") as library:
        assert library.status().pending == 250
