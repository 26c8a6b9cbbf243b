"""Following links so that a scan ends, and meets each photo once."""

import os
from collections.abc import Iterable
from pathlib import Path, PurePath

from lare_desktop.core.formats import is_photo_name
from lare_desktop.indexing.scan import drives
from lare_desktop.indexing.scan.exclusions import is_housekeeping
from lare_desktop.store.paths import is_within


def real_path(path: str) -> str:
    return drives.ask_or(path, os.path.realpath, path)


class Claims:
    """The real directories at which walks begin: watched folders, and the targets of links."""

    def __init__(self, library: Path, roots: Iterable[str]) -> None:
        self._library = os.path.realpath(library)
        self._walked_as = {real_path(root): root for root in roots}

    def admit_directory(self, path: str, real: str, real_parent: str) -> bool:
        """Whether a walk should enter `path`, which leads to `real`. A link that may, claims it."""
        if real == self._library:
            return False
        if real == os.path.join(real_parent, os.path.basename(path)):
            return real not in self._walked_as
        if self._walked_as.get(real) == path:
            return True
        leads_upwards = is_within(real_parent, real) or is_within(path, real)
        if leads_upwards or self._is_walked(real):
            return False
        self._walked_as[real] = path
        return True

    def admit_file_link(self, path: str) -> bool:
        real = real_path(path)
        return not (is_photo_name(real) and self._is_walked(real))

    def _is_walked(self, real: str) -> bool:
        for step in (PurePath(real), *PurePath(real).parents):
            if str(step) in self._walked_as:
                return True
            if is_housekeeping(step.name):
                break
        return False
