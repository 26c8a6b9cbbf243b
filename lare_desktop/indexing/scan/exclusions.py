"""Which files and folders a scan leaves out."""

import fnmatch
import os
import re
import stat
from collections.abc import Iterable

from lare_desktop.store.paths import folded_path

# Bins, snapshots and thumbnail stores of operating systems and NAS boxes.
_SYSTEM_FOLDERS = {
    "#recycle",
    "#snapshot",
    "$recycle.bin",
    "@eadir",
    "@recently-snapshot",
    "@recycle",
    "__macosx",
    "lost+found",
    "recycler",
    "system volume information",
}


def is_housekeeping(name: str) -> bool:
    return name.startswith(".") or name.lower() in _SYSTEM_FOLDERS


def has_hidden_flag(info: os.stat_result) -> bool:
    """Hidden the Windows or the macOS way, as AppData and ~/Library are."""
    return bool(
        getattr(info, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
        or getattr(info, "st_flags", 0) & stat.UF_HIDDEN
    )


class Exclusions:
    """The user's shell patterns. One without a slash matches a name, any other a path's end."""

    def __init__(self, patterns: Iterable[str]) -> None:
        names, paths = [], []
        for pattern in patterns:
            folded = folded_path(os.path.expanduser(pattern)).rstrip("/")
            if "/" not in folded:
                names.append(fnmatch.translate(folded))
                continue
            start = "" if os.path.isabs(folded) else "*/"
            # A pasted path may hold brackets, which a pattern would read as a set.
            paths += [fnmatch.translate(start + p) for p in (folded, folded.replace("[", "[[]"))]
        self._names = re.compile("|".join(names)) if names else None
        self._paths = re.compile("|".join(paths)) if paths else None

    def __bool__(self) -> bool:
        return bool(self._names or self._paths)

    def match(self, path: str) -> bool:
        if self._names is None and self._paths is None:
            return False
        folded = folded_path(path)
        return bool(
            (self._names and self._names.match(folded.rpartition("/")[2]))
            or (self._paths and self._paths.match(folded))
        )
