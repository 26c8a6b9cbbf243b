"""Stand-ins for the closer look. They run in its process, and are steered by files."""

import os
import time
from dataclasses import replace

from lare_desktop.gui.processes.serving import unwanted


def backwards(folder, request, page):
    (folder / f"began {request.query.words}").touch()
    while not (folder / "finish").exists():
        if unwanted.wait(0.02):
            (folder / f"stopped {request.query.words}").touch()
            return []
    return [replace(result, match=True) for result in reversed(page)]


def faulty(folder, request, page):
    (folder / f"began {request.query.words}").touch()
    if request.query.words == "crash":
        os._exit(1)
    if request.query.words == "hang":
        time.sleep(600)
    return backwards(folder, request, page)
