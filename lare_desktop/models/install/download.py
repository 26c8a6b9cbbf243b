"""Fetches a model's files from huggingface.co. The only code here that touches the network."""

import hashlib
import shutil
from collections.abc import Callable
from pathlib import Path

import httpx2
from huggingface_hub import (
    HfFileMetadata,
    get_hf_file_metadata,
    get_session,
    hf_hub_url,
    try_to_load_from_cache,
)

from lare_desktop.core.errors import ModelError, first_line
from lare_desktop.models.catalogue import SOURCE_FILES, ModelSpec

_PATIENCE_SECONDS = 300  # a mirror may fetch a whole file before it answers
_SHA256_LENGTH = 64
_REPORT_BYTES = 4_000_000


def download(model: ModelSpec, report: Callable[[int], None]) -> None:
    """Fetches whichever files are missing, reporting the bytes in hand as it goes."""
    if model.repository is None:
        raise ModelError(f"The files of {model.id} are gone. Add it from its folder again.")
    done = 0
    for name in SOURCE_FILES:
        target = model.folder / name
        if not target.exists():
            try:
                _obtain(model.repository, target, report, done)
            except httpx2.HTTPError as error:
                raise ModelError(
                    f"Could not download {model.id} from huggingface.co ({first_line(error)}). "
                    "Check the connection and try again: the download resumes where it stopped."
                ) from error
        done += target.stat().st_size
        report(done)


def _obtain(repository: str, target: Path, report: Callable[[int], None], before: int) -> None:
    partial = target.with_suffix(".part")
    cached = try_to_load_from_cache(repository, target.name)
    if isinstance(cached, str):  # another program has fetched it already
        shutil.copyfile(cached, partial)
    else:
        remote = get_hf_file_metadata(
            hf_hub_url(repository, target.name), token=False, timeout=_PATIENCE_SECONDS
        )
        _fetch(remote, partial, lambda size: report(before + size))
        _check(remote, partial)
    partial.replace(target)


def _fetch(remote: HfFileMetadata, partial: Path, report: Callable[[int], None]) -> None:
    # hf_hub_download starts from nothing after an interruption, which hurts at 1.5 GB.
    with partial.open("ab") as file:
        if remote.size is not None and file.tell() >= remote.size:
            return
        headers = {"Range": f"bytes={file.tell()}-", "Accept-Encoding": "identity"}
        with get_session().stream(
            "GET", remote.location, headers=headers, timeout=_PATIENCE_SECONDS
        ) as response:
            response.raise_for_status()
            if response.status_code != httpx2.codes.PARTIAL_CONTENT:
                file.seek(0)
                file.truncate()
            for chunk in response.iter_bytes():
                file.write(chunk)
                if file.tell() % _REPORT_BYTES < len(chunk):
                    report(file.tell())


def _check(remote: HfFileMetadata, partial: Path) -> None:
    whole = remote.size in (None, partial.stat().st_size)
    if whole and len(remote.etag or "") == _SHA256_LENGTH:  # large files are named by their hash
        with partial.open("rb") as file:
            whole = hashlib.file_digest(file, "sha256").hexdigest() == remote.etag
    if not whole:
        partial.unlink()
        raise ModelError("The model arrived damaged. Try the download again.")
