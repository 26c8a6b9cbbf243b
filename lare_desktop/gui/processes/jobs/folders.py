"""Looking at paths that the user has named."""

import os
from collections.abc import Sequence
from pathlib import Path


def folders_among(paths: Sequence[Path]) -> list[Path]:
    return [path for path in paths if os.path.isdir(path)]
