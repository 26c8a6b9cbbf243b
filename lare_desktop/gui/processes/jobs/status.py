"""Starting the indexer, and reporting on it and on the library."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from lare_desktop.gui.processes.serving import library, until_exit

if TYPE_CHECKING:
    from lare_desktop.core.settings import Settings
    from lare_desktop.core.status import AnalyserStatus, Progress, Status
    from lare_desktop.indexing.client import Indexer

MOST_FAILURES = 1000  # more than anyone reads, and few enough to send at every change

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
    detector: Model
    objects: AnalyserStatus  # the analyser that runs the detector


def start_indexer() -> None:
    global _indexer
    _indexer = library().start_indexer(watch=True, obey_battery=True)
    until_exit.callback(_indexer.stop)


def progress() -> tuple[Progress, bool]:
    """With whether our indexer is alive."""
    alive = bool(_indexer and _indexer.alive)
    return library().progress(), alive


def overview() -> Overview:
    from lare_desktop.models.catalogue import DETECTOR, list_models
    from lare_desktop.models.install import is_installed

    status = library().status()
    detector, *models = (
        Model(spec.id, spec.title, spec.download_bytes, spec.multilingual, is_installed(spec.id))
        for spec in (DETECTOR, *list_models())
    )
    (objects,) = (it for it in library().analysers() if it.model == detector.id)
    status = replace(status, failures=status.failures[:MOST_FAILURES])
    return Overview(status, library().settings(), models, detector, objects)
