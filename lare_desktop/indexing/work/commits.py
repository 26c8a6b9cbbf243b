"""Writing the worker's outcomes into the library."""

import logging
from collections.abc import Collection, Sequence

from lare_desktop.indexing.analysers.base import Analyser
from lare_desktop.indexing.scan.changes import FilesChanged
from lare_desktop.indexing.tally import Tally
from lare_desktop.indexing.work.messages import Outcome
from lare_desktop.store import descriptions, failures, photos, purging, tasks
from lare_desktop.store.database import Database, transaction

log = logging.getLogger(__name__)


def commit_outcomes(
    db: Database,
    analysers: Sequence[Analyser],
    outcomes: Sequence[Outcome],
    tallies: Collection[Tally],
) -> None:
    """One transaction, so a file, its thumbnail and its vectors arrive together or not at all."""
    changed = FilesChanged()
    encoded: dict[int, float] = {}
    with transaction(db):
        for outcome in outcomes:
            picture = _record_file(db, outcome, changed)
            # Results are kept even if the file has gone, but not if the picture was purged.
            if picture is not None and photos.has_picture(db, picture):
                for analyser in analysers:
                    _record_analysis(db, analyser, picture, outcome)
                    if analyser.encodes and analyser.name in outcome.results:
                        encoded.setdefault(picture, outcome.started)
    for tally in tallies:
        tally.add_files(changed)
        tally.add_commit(encoded)


def _record_file(db: Database, outcome: Outcome, changed: FilesChanged) -> int | None:
    """Records what the file was found to hold, and returns the picture that was analysed."""
    job = outcome.job
    is_current = photos.is_current(db, job, outcome.stamp)
    if not is_current and (outcome.failure or purging.is_purged_since(db, outcome.started)):
        return None  # neither the library nor the log may take back what a purge has erased
    if failure := outcome.failure:
        log.info("Failed on %s: %s", job.path, failure.reason)
        failures.fail_file(db, job.file_id, outcome.stamp, failure.reason, final=failure.final)
        return None
    if outcome.content_hash is None:
        if is_current and job.content_id:
            _record_tags(db, job.content_id, outcome)
        return job.picture_id
    if outcome.content:
        content, picture = photos.save_content(db, outcome.content)
    elif known := photos.find_content(db, outcome.content_hash):
        content, picture = known
    else:
        return None  # purged meanwhile, so the file stays in the queue
    if is_current:
        photos.link_file(db, job.file_id, outcome.stamp, content)
        _record_tags(db, content, outcome)
        if content != job.content_id and not outcome.results:
            changed.arrived.append(content)
    return job.picture_id if job.picture_id and content == job.content_id else picture


def _record_tags(db: Database, content: int, outcome: Outcome) -> None:
    job = outcome.job
    if outcome.own_tags and photos.holds(db, job.file_id, content):
        descriptions.save_own_tags(db, content, outcome.own_tags)
        if job.only_describing:  # so it is from format 1
            photos.doubt_old_decoding(db, content, has_frames=outcome.has_frames)
    if outcome.description:
        descriptions.save_description(db, job.file_id, content, outcome.description)


def _record_analysis(db: Database, analyser: Analyser, picture: int, outcome: Outcome) -> None:
    name, job = analyser.name, outcome.job
    if trouble := outcome.failures.get(name):
        log.info("The %s analyser failed on %s: %s", name, job.path, trouble.reason)
        final = trouble.final and not job.from_thumbnail  # the file itself may be sound
        failures.fail_task(db, name, picture, trouble.reason, final=final)
    elif tasks.is_finished(db, analyser, picture):  # by a copy, or by another analyser's result
        tasks.finish(db, name, picture)
    elif name in outcome.results:
        analyser.save(db, picture, outcome.results[name])
        tasks.finish(db, name, picture)
