"""The optional dependencies of the evaluation commands."""

from importlib.util import find_spec

from lare_desktop.core.errors import LareError


def require(*packages: str) -> None:
    """Called before any long work, so that a missing package costs no time."""
    if missing := [package for package in packages if find_spec(package) is None]:
        raise LareError(
            f"This command needs {' and '.join(missing)}. "
            "Install the eval extra, from a checkout: pip install '.[eval]'"
        )
