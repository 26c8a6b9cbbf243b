"""Installing models: a download or a copy, then a one-off preparation for this product."""

import os
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Literal

from lare_desktop.core.errors import Cancelled, LareError, ModelError, UsageError
from lare_desktop.core.paths import models_folder
from lare_desktop.core.processes import Child, Ended, Parent
from lare_desktop.models import prepared
from lare_desktop.models.catalogue import ModelSpec, find_installable, list_installable, own_model
from lare_desktop.models.install.hashes import has_hash
from lare_desktop.models.install.kinds import kind_of

_CANCEL_POLL_SECONDS = 0.1  # too short a wait to notice
_LEAST_TEXT_COSINE = 0.98  # int8 stays above 0.99, and a damaged file falls far below
_READY_FILE = "ready"  # written last, once the model is checked and calibrated


@dataclass(frozen=True)
class InstallProgress:
    step: Literal["download", "prepare"]
    done: int  # bytes while downloading
    total: int


Report = Callable[[InstallProgress], None]


def is_installed(model: str) -> bool:
    return _is_ready(find_installable(model))


def install(model: str, report: Report, cancel: threading.Event | None = None) -> None:
    """Downloads what is missing, resuming if it can, and prepares the model."""
    if not is_installed(model):
        _install_in_child(find_installable(model), None, report, cancel)


def add_from_folder(model: str, folder: Path, report: Report) -> None:
    """Installs a listed model from its published files, or an open_clip one under a new name."""
    spec = {it.id: it for it in list_installable()}.get(model) or own_model(model)
    if missing := [name for name in spec.files if not (folder / name).is_file()]:
        raise ModelError(f"{folder} is not a whole model: it lacks {' and '.join(missing)}.")
    if _is_ready(spec):
        raise UsageError(f"{model} is installed already. Remove it first, or use another name.")
    _install_in_child(spec, folder.resolve(), report, None)


def remove(model: str) -> None:
    spec = find_installable(model)
    with _locked(spec):
        try:
            # First what marks it as installed, so that a removal cut short leaves no half model.
            for folder in (prepared.prepared_folder(spec), spec.folder):
                if folder.exists():
                    shutil.rmtree(folder)
        except OSError as error:
            raise ModelError(f"Cannot remove {model}: {error}. Close what uses it.") from error


def verify(model: str) -> None:
    """Runs both towers, and raises ModelError unless they agree with the float32 reference."""
    _verify(find_installable(model))


def _verify(model: ModelSpec) -> None:
    from lare_desktop.models.run.text_tower import text_tower
    from lare_desktop.models.samples import SAMPLE_TEXTS

    vector = text_tower(model).encode(SAMPLE_TEXTS[0])
    if not vector @ prepared.read_reference(model)["text"] >= _LEAST_TEXT_COSINE:
        raise prepared.damaged(model)
    kind_of(model).verify_images()


def _is_ready(model: ModelSpec) -> bool:
    return (prepared.prepared_folder(model) / _READY_FILE).exists()


def _install_in_child(
    model: ModelSpec, source: Path | None, report: Report, cancel: threading.Event | None
) -> None:
    """A child can be stopped at any moment, and takes torch's memory with it when it ends."""
    messages: SimpleQueue[object] = SimpleQueue()
    complaints: list[str] = []
    child = Child(f"{__name__}:run_installer", messages.put, complaints.append)
    try:
        child.send((model, source))
        while not (cancel and cancel.is_set()):
            try:
                message = messages.get(timeout=_CANCEL_POLL_SECONDS)
            except Empty:
                continue
            if isinstance(message, InstallProgress):
                report(message)
            elif isinstance(message, LareError):
                raise message
            elif message == Ended(0):
                return
            else:
                child.stop(1.0)
                cause = complaints[-1] if complaints else "it may have run out of memory"
                raise ModelError(f"Installing {model.id} stopped unexpectedly: {cause}")
        raise Cancelled(f"Installing {model.id} was cancelled.")
    finally:
        child.stop()


def run_installer(parent: Parent) -> None:
    model, source = parent.first_message()
    parent.listen(lambda _: None, gone=lambda: os._exit(1))
    try:
        with _locked(model):
            if not _is_ready(model):  # another program may have just done it
                _install(model, source, parent.send)
    except LareError as error:
        parent.send(error)
    except OSError as error:
        parent.send(ModelError(f"Cannot install {model.id} in {model.folder}: {error}"))


def _install(model: ModelSpec, source: Path | None, report: Report) -> None:
    model.folder.mkdir(exist_ok=True)
    is_copied = source not in (None, model.folder.resolve())
    try:
        if source:
            _copy(model, source)
        else:
            _download(model, report)
        _prepare(model, lambda done, total: report(InstallProgress("prepare", done, total)))
    except ModelError:
        if is_copied:  # gigabytes that are of no use
            shutil.rmtree(model.folder)
        raise


def _download(model: ModelSpec, report: Report) -> None:
    from lare_desktop.models.install.download import download

    def report_bytes(done: int) -> None:
        report(InstallProgress("download", min(done, model.download_bytes), model.download_bytes))

    if model.repository:
        download(model.repository, model.revision, model.files, model.folder, report_bytes)
    elif not all((model.folder / name).exists() for name in model.files):
        raise ModelError(f"The files of {model.id} are gone. Add it from its folder again.")


def _copy(model: ModelSpec, source: Path) -> None:
    for name, pinned in model.files.items():
        if source != model.folder.resolve():
            shutil.copyfile(source / name, model.folder / "copy.part")
            (model.folder / "copy.part").replace(model.folder / name)
        if pinned and not has_hash(model.folder / name, pinned):
            raise ModelError(
                f"{source / name} is damaged, or is not the file of {model.id}. Fetch it again "
                f"from {model.repository}, or add another model under a name of your own."
            )


def _prepare(model: ModelSpec, report: Callable[[int, int], None]) -> None:
    from lare_desktop.models.run.tokenizer import prepare_tokenizer

    kind, draft = kind_of(model), model.folder / "preparing"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    report(0, 3)
    try:
        prepare_tokenizer(kind.tokenizer(), draft)
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(f"The tokenizer of {model.id} is damaged: {error}") from error
    report(1, 3)
    kind.export(draft)
    report(2, 3)
    shutil.rmtree(prepared.prepared_folder(model), ignore_errors=True)
    draft.replace(prepared.prepared_folder(model))
    _verify(model)
    kind.finish()
    (prepared.prepared_folder(model) / _READY_FILE).touch()
    report(3, 3)


@contextmanager
def _locked(model: ModelSpec) -> Iterator[None]:
    from filelock import FileLock

    models_folder().mkdir(parents=True, exist_ok=True)
    with FileLock(models_folder() / f"{model.id}.lock"):
        yield
