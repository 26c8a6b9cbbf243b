"""Log files, kept in the library's folder."""

import logging
import os
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

LOG_BYTES = 1_000_000


def log_folder(library: Path) -> Path:
    return library / "logs"


def log_to_file(library: Path, name: str) -> logging.Handler:
    """Sends this process's log to `logs/<name>.log`. Only one process at a time may use a name."""
    log_folder(library).mkdir(mode=0o700, exist_ok=True)
    handler = RotatingFileHandler(
        log_folder(library) / f"{name}.log",
        maxBytes=LOG_BYTES,
        backupCount=2,
        encoding="utf-8",
        errors="backslashreplace",
    )
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.getLogger().addHandler(handler)
    logging.getLogger("lare_desktop").setLevel(logging.INFO)
    return handler


def erase_logs(library: Path) -> None:
    """They name files. Emptied and not deleted, since a running program may have one open."""
    for file in log_folder(library).glob("*"):
        with suppress(FileNotFoundError):  # rotated meanwhile
            os.truncate(file, 0)
