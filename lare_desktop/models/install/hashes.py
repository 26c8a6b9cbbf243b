"""Tells a model's published file from a damaged or different one."""

import hashlib
from pathlib import Path

_GIT_HASH_LENGTH = 40


def has_hash(file: Path, expected: str) -> bool:
    """`expected` is a SHA-256, or else git's hash, which is all that the hub gives a small file."""
    digest = hashlib.sha256()
    if len(expected) == _GIT_HASH_LENGTH:
        digest = hashlib.sha1(b"blob %d\0" % file.stat().st_size)
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, lambda: digest).hexdigest() == expected
