"""What an error means for the file on which it arose."""

import logging

from lare_desktop.core.errors import LareError, PhotoError
from lare_desktop.store.database import DatabaseError
from lare_desktop.store.records import Trouble

log = logging.getLogger(__name__)


def trouble_of(path: str, error: Exception) -> Trouble:
    """Raises the errors for which the library is to blame, and not the photo."""
    if isinstance(error, PhotoError):
        cause = error.__cause__
        may_pass = isinstance(cause, MemoryError) or (isinstance(cause, OSError) and cause.errno)
        return Trouble(str(error), final=not may_pass)
    if isinstance(error, LareError | DatabaseError):
        raise error
    if isinstance(error, OSError):
        return Trouble(f"cannot be read: {error.strerror or error}")
    if isinstance(error, MemoryError):
        return Trouble("not enough memory")
    log.error("Unexpected error on %s", path, exc_info=error)
    return Trouble(f"unexpected {type(error).__name__}; see the log")
