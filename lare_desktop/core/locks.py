"""File locks, which the system releases however their process ends."""

from pathlib import Path

from filelock import FileLock, Timeout


def is_held(file: Path) -> bool:
    try:
        with FileLock(file, mode=0o600).acquire(timeout=0):
            return False
    except Timeout:
        return True
