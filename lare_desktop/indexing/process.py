"""The indexer process: it waits its turn as the library's writer, and then runs the main loop."""

import logging
import os
import threading
import time
from contextlib import closing

from filelock import FileLock, Timeout

from lare_desktop.core.errors import LareError
from lare_desktop.core.logs import log_to_file
from lare_desktop.core.processes import Parent
from lare_desktop.core.status import Progress
from lare_desktop.indexing import machine
from lare_desktop.indexing.client import STOP_SECONDS, Options, writer_lock
from lare_desktop.store import state
from lare_desktop.store.database import connect, explained

log = logging.getLogger(__name__)

_LOCK_POLL_SECONDS = 0.25  # a waiting indexer takes over promptly, at no cost that can be measured


def run_indexer(parent: Parent) -> None:
    options: Options = parent.first_message()
    machine.lower_priority()
    os.umask(0o077)
    orphaned = threading.Event()

    def end() -> None:
        orphaned.set()
        time.sleep(STOP_SECONDS)
        os._exit(0)  # safe at any moment: the library only ever holds whole transactions

    parent.listen(lambda message: None, gone=end)
    lock = FileLock(writer_lock(options.library), mode=0o600)
    try:
        with explained(options.library):
            while not orphaned.is_set():
                try:
                    with lock.acquire(timeout=0):
                        _serve(options, orphaned)
                        return
                except Timeout:
                    orphaned.wait(_LOCK_POLL_SECONDS)
    except LareError as error:
        parent.send(error)


def _serve(options: Options, orphaned: threading.Event) -> None:
    log_to_file(options.library, "indexer")
    with closing(connect(options.library)) as db:
        state.publish_progress(db, Progress("scanning"))
        from lare_desktop.indexing.loop import Loop  # not needed while only waiting

        loop = Loop(db, options)

        def stop_when_orphaned() -> None:
            orphaned.wait()
            loop.stop()

        threading.Thread(target=stop_when_orphaned, daemon=True).start()
        try:
            loop.run()
        except Exception:
            log.exception("The indexer stopped")
            raise
