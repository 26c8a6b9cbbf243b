"""Runs the `lare` command as a user would, and watches what it costs."""

import json
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from lare_desktop.core.errors import LareError
from lare_desktop.core.paths import own_command

_SAMPLE_SECONDS = 0.2


class Finished(NamedTuple):
    output: Any
    seconds: float
    peak_megabytes: int  # resident, summed over the command's processes


def run_lare(library: Path, *arguments: str | Path) -> Finished:
    command = [*own_command(), "--library", library, *arguments, "--json"]
    peak, started = 0, time.perf_counter()
    with (
        tempfile.TemporaryFile() as complaints,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=complaints) as child,
    ):
        while True:
            with suppress(subprocess.TimeoutExpired):
                output, _ = child.communicate(timeout=_SAMPLE_SECONDS)
                break
            with suppress(psutil.NoSuchProcess):
                top = psutil.Process(child.pid)
                family = (top, *top.children(recursive=True))
                peak = max(peak, sum(it.memory_info().rss for it in family))
        seconds = time.perf_counter() - started
        if child.returncode:
            complaints.seek(0)
            last_line = complaints.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise LareError(f"`lare {arguments[0]}` failed: {last_line}")
    return Finished(json.loads(output), seconds, round(peak / 1e6))
