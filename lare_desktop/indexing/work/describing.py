"""Taking a file's tags, its sidecars and its name together. No pixel is decoded."""

import os
from pathlib import Path

from lare_desktop.core.cloud import is_placeholder
from lare_desktop.core.errors import PhotoError
from lare_desktop.indexing.scan.listing import stamp_of
from lare_desktop.indexing.work.messages import Outcome
from lare_desktop.indexing.work.troubles import trouble_of
from lare_desktop.photos.decode import FileTags, read_tags
from lare_desktop.photos.tags.merging import merge
from lare_desktop.photos.tags.sidecars import Sidecar, read_sidecar
from lare_desktop.store import descriptions, photos
from lare_desktop.store.database import Database
from lare_desktop.store.records import Description, Job, OwnTags, SidecarFile, Trouble
from lare_desktop.store.sidecars import of_file


def describe_read(db: Database, outcome: Outcome) -> None:
    """For a file that has just been read."""
    content, _ = photos.find_content(db, outcome.content_hash or b"") or (None, None)
    if own := outcome.own_tags or descriptions.own_tags(db, content):
        outcome.description = _description(db, outcome.job, own)


def describe_known(db: Database, outcome: Outcome) -> None:
    """The file itself is opened only if the library lacks its tags, and is not hashed."""
    job = outcome.job
    own = descriptions.own_tags(db, job.content_id)
    if own is None:
        metadata, told, outcome.has_frames = _tags_in_file(job)
        own = outcome.own_tags = OwnTags(metadata, told)
    outcome.description = _description(db, job, own)


def _description(db: Database, job: Job, own: OwnTags) -> Description:
    """A sidecar that cannot be read is left out, with the reason."""
    path, sidecars = job.path, of_file(db, job.file_id)
    troubles: dict[SidecarFile, Trouble | None] = dict.fromkeys(sidecars)
    read: list[Sidecar] = []
    for sidecar in sidecars:
        try:
            read.append(read_sidecar(_at_hand(Path(path).with_name(sidecar.name))))
        except (PhotoError, OSError) as error:
            troubles[sidecar] = trouble_of(path, error)
    it = merge(path, own.metadata, own.told, read)
    return Description(path, troubles, it.taken, it.taken_from, it.position, it.place, it.told)


def _tags_in_file(job: Job) -> FileTags:
    try:
        tags = read_tags(_at_hand(Path(job.path)))
    except PhotoError as error:  # reading it in full will tell whether it is lost
        raise OSError(str(error)) from error
    if stamp_of(os.stat(job.path))[:2] != job.stamp[:2]:
        raise OSError("it has changed since it was found")
    return tags


def _at_hand(file: Path) -> Path:
    if is_placeholder(file.stat()):
        raise OSError("it is only in the cloud")
    return file
