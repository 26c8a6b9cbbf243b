"""Faults that users can act on. Each message is one line: the cause, and what to do about it."""


class LareError(Exception):
    """A fault in the environment or the input, as opposed to a bug."""


class UsageError(LareError):
    """The request itself is wrong: a missing folder, an impossible date, an unknown model."""


class LibraryError(LareError):
    """The library cannot be opened or written."""


class ModelError(LareError):
    """The model is missing, incomplete or cannot run."""


class PhotoError(LareError):
    """One file cannot be read as a photo."""


class Cancelled(LareError):
    """The user stopped a long job."""


def first_line(error: Exception) -> str:
    """The cause to quote from another library's error."""
    return str(error).strip().partition("\n")[0] or type(error).__name__
