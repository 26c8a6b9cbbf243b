"""Where the program keeps and finds its own files."""

import os
import sys
from pathlib import Path

import platformdirs

APP_NAME = "lare"
_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(name: str) -> Path:
    """The `ui` or `resources` folder: beside the package in a checkout, inside it in a wheel."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


def data_folder() -> Path:
    return platformdirs.user_data_path(APP_NAME, appauthor=False)


def default_library() -> Path:
    return Path(os.environ.get("LARE_LIBRARY") or data_folder() / "library")


def models_folder() -> Path:
    """Models are stored once per user, whatever the library."""
    return Path(os.environ.get("LARE_MODELS") or data_folder() / "models")


def own_command() -> list[str]:
    """What starts this very program again, be it a bundle or a Python package."""
    frozen = getattr(sys, "frozen", False)
    return [sys.executable] if frozen else [sys.executable, "-P", "-m", "lare_desktop"]
