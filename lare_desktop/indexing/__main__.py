"""Where the indexer, its worker and the model installer start. See `core.processes`."""

import os
import sys
import traceback
from typing import NoReturn

from lare_desktop.core.processes import Parent


def run_child(role: str) -> NoReturn:
    parent = Parent()
    status = 1
    try:
        if role == "indexer":
            from lare_desktop.indexing.indexer import run_indexer

            run_indexer(parent)
        elif role == "installer":
            from lare_desktop.models.install import run_installer

            run_installer(parent)
        else:
            from lare_desktop.indexing.worker import run_worker

            run_worker(parent)
        status = 0
    except Exception:  # noqa: BLE001 (the parent logs what is printed)
        traceback.print_exc()
    finally:
        os._exit(status)  # without waiting for threads, which a dead drive can hold for ever


if __name__ == "__main__":
    run_child(sys.argv[1])
