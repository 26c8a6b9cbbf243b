"""The indexer, the folders and the settings."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lare_desktop.gui.jobs.process import library, until_exit

if TYPE_CHECKING:
    from lare_desktop.core.settings import Settings
    from lare_desktop.core.status import Progress, Status
    from lare_desktop.indexing.client import Indexer

MOST_FAILURES = 1000

_indexer: Indexer | None = None


@dataclass(frozen=True)
class Model:
    id: str
    title: str
    download_bytes: int
    multilingual: bool
    installed: bool


@dataclass(frozen=True)
class Overview:
    status: Status
    settings: Settings
    models: list[Model]


def start_indexer() -> None:
    global _indexer
    _indexer = library().start_indexer(watch=True, obey_battery=True)
    until_exit.callback(_indexer.stop)


def progress() -> tuple[Progress, bool]:
    """With whether our indexer is alive."""
    alive = bool(_indexer and _indexer.alive)
    return library().progress(), alive


def overview() -> Overview:
    from lare_desktop.models.catalogue import list_models
    from lare_desktop.models.install import is_installed

    status = library().status()
    models = [
        Model(spec.id, spec.title, spec.download_bytes, spec.multilingual, is_installed(spec.id))
        for spec in list_models()
    ]
    status = replace(status, failures=status.failures[:MOST_FAILURES])
    return Overview(status, library().settings(), models)


def configure(**changes: Any) -> None:
    library().configure(**changes)


def switch_estimate(model: str, method: str) -> float:
    return library().switch_estimate(model, method)


def retry_failures() -> None:
    library().retry_failures()


def add_folder(path: Path) -> None:
    library().add_folder(path)


def folder_work(path: Path) -> int:
    return library().folder_work(path)


def remove_folder(path: Path) -> None:
    library().remove_folder(path)


def relocate_folder(old: Path, new: Path) -> None:
    library().relocate_folder(old, new)
