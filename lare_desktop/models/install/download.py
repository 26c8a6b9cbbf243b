"""Fetches files from huggingface.co. The only code here that touches the network."""

import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import httpx2
import huggingface_hub as hub
import socksio

from lare_desktop.core.errors import ModelError, first_line
from lare_desktop.models.install.hashes import has_hash

_PATIENCE_SECONDS = 300  # a mirror may fetch a whole file before it answers
_REPORT_BYTES = 4_000_000  # a few hundred steps of the progress bar for a model


def list_files(repository: str) -> list[str]:
    """The names at the top of a repository, none of which can lead out of a folder."""
    with _online(repository):
        files = hub.model_info(repository, token=False, timeout=_PATIENCE_SECONDS).siblings
    return [it.rfilename for it in files or [] if re.fullmatch(r"\w[\w.-]*", it.rfilename)]


def download(
    repository: str,
    revision: str,
    files: Mapping[str, str | None],
    folder: Path,
    report: Callable[[int], None],
) -> None:
    """Leaves each file in `folder` with its SHA-256, or with the hub's hash where that is None.

    Fetches only what is missing, and reports the bytes in hand as it goes.
    """
    done = 0
    for name, pinned in files.items():
        with _online(repository):
            url = hub.hf_hub_url(repository, name, revision=revision)
            expected = pinned or _metadata(url).etag or ""
            if not _is_at_hand(repository, folder / name, expected):
                _fetch(url, folder / name, expected, report, done)
        done += (folder / name).stat().st_size
        report(done)


@contextmanager
def _online(repository: str) -> Iterator[None]:
    for name, proxy in os.environ.items():
        # GNOME's spelling of a SOCKS 5 proxy, which httpx refuses. With "h", the proxy does DNS.
        if name.lower().endswith("_proxy") and proxy.startswith("socks://"):
            os.environ[name] = proxy.replace("socks", "socks5h", 1)
    try:
        yield
    except (httpx2.HTTPError, httpx2.InvalidURL, socksio.SOCKSError, ValueError) as error:
        raise ModelError(
            f"Could not download {repository} from huggingface.co ({first_line(error)}). "
            "Check the connection and any proxy, and try again: "
            "the download resumes where it stopped."
        ) from error


def _metadata(url: str) -> hub.HfFileMetadata:
    return hub.get_hf_file_metadata(url, token=False, timeout=_PATIENCE_SECONDS)


def _is_at_hand(repository: str, target: Path, expected: str) -> bool:
    """Whether the right file is in place, or could be copied from another program's download."""
    if target.exists() and has_hash(target, expected):
        return True
    cached = hub.try_to_load_from_cache(repository, target.name)
    if not isinstance(cached, str):
        return False
    copy = shutil.copyfile(cached, target.with_name("copy.part"))
    if has_hash(copy, expected):
        copy.replace(target)
        return True
    copy.unlink()
    return False


def _fetch(
    url: str, target: Path, expected: str, report: Callable[[int], None], before: int
) -> None:
    # hf_hub_download starts from nothing after an interruption, which hurts at 1.5 GB.
    remote, partial = _metadata(url), target.with_suffix(".part")
    with partial.open("ab") as file:
        if remote.size is None or file.tell() < remote.size:
            headers = {"Range": f"bytes={file.tell()}-", "Accept-Encoding": "identity"}
            with hub.get_session().stream(
                "GET", remote.location, headers=headers, timeout=_PATIENCE_SECONDS
            ) as response:
                response.raise_for_status()
                if response.status_code != httpx2.codes.PARTIAL_CONTENT:
                    file.seek(0)
                    file.truncate()
                for chunk in response.iter_bytes():
                    file.write(chunk)
                    if file.tell() % _REPORT_BYTES < len(chunk):
                        report(before + file.tell())
    if not has_hash(partial, expected):
        partial.unlink()
        raise ModelError(
            f"{target.name} arrived damaged, or is not the published file. Try the download again."
        )
    partial.replace(target)
