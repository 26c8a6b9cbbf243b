"""Times the real window: `python -m lare_desktop.evaluation.bench.window LIBRARY [FOLDER...]`.

The window runs in a child process and is watched from outside, so that its start is timed whole
and the watching takes nothing from its UI thread. Folders are added, to measure during indexing.
"""

import json
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

import psutil

_SAMPLE_SECONDS = 0.25  # memory stays at a peak for longer, and each look costs milliseconds


def measure(arguments: list[str]) -> dict[str, Any]:
    started = time.perf_counter()
    command = [sys.executable, "-m", "lare_desktop.gui.benchmark_script", *arguments]
    figures: dict[str, Any] = {}
    samples: list[int] = []
    stop_sampling = threading.Event()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        window = psutil.Process(child.pid)

        def sample() -> None:
            while not stop_sampling.wait(_SAMPLE_SECONDS):
                samples.append(_megabytes(window))

        threading.Thread(target=sample, daemon=True).start()
        idle_from = (0.0, 0.0)
        for line in child.stdout or ():
            event, values = json.loads(line)
            now = time.perf_counter()
            figures |= values
            if event in ("window_visible", "photos_visible"):
                figures[f"{event}_s"] = round(now - started, 2)
            elif event in ("before_scrolling", "half_way_scrolling", "after_scrolling"):
                figures[f"memory_{event}_mb"] = _megabytes(window)
            elif event == "idle":
                idle_from = now, _cpu_seconds(window)
            elif event == "finished":
                stop_sampling.set()
                used = _cpu_seconds(window) - idle_from[1]
                figures["peak_memory_mb"] = max(samples)
                figures["idle_cpu_percent"] = round(100 * used / (now - idle_from[0]), 2)
        stop_sampling.set()
    if child.returncode:
        raise SystemExit(child.returncode)
    return figures


def _megabytes(window: psutil.Process) -> int:
    """The window and its processes, search among them, but not the indexer.

    On Linux, pages that they share count once (PSS); elsewhere once for each (RSS).
    """
    total = 0
    with suppress(psutil.NoSuchProcess):
        for process in (window, *window.children()):
            with suppress(psutil.NoSuchProcess):
                if sys.platform == "linux":
                    total += process.memory_full_info().pss
                else:
                    total += process.memory_info().rss
    return round(total / 1e6)


def _cpu_seconds(window: psutil.Process) -> float:
    """Of every process, the indexer included, and of those that have ended."""
    total = 0.0
    for process in (window, *window.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        raise SystemExit(__doc__)
    print(json.dumps(measure(sys.argv[1:])))
