"""The worker process: it reads, decodes and encodes, may crash, and never writes to the library."""

import logging
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from queue import SimpleQueue

import numpy as np

from lare_desktop.core.errors import LareError, PhotoError
from lare_desktop.core.processes import Parent
from lare_desktop.core.profile import PhotoVectors
from lare_desktop.indexing.work.messages import ModelLoaded, Outcome, Ready, Setup, Working
from lare_desktop.indexing.work.reading import FileRead, confirm_unchanged, read_file
from lare_desktop.models.devices import worker_count
from lare_desktop.models.run.photo_encoder import PhotoEncoder
from lare_desktop.photos.decode import INDEX_SIDE, Photo, decode
from lare_desktop.photos.places.naming import place_at
from lare_desktop.store import photos, profiles, reports, vectors
from lare_desktop.store.database import Database, DatabaseError, connect, explained
from lare_desktop.store.records import Content, Job

log = logging.getLogger(__name__)

_REMEMBERED_PICTURES = 256  # more than can be encoded and not yet committed


def run_worker(parent: Parent) -> None:
    setup: Setup = parent.first_message()
    jobs: SimpleQueue[Job] = SimpleQueue()
    parent.listen(jobs.put, gone=lambda: os._exit(0))
    worker = Worker(setup, parent.send)
    workers = worker_count()
    place_at(0.5, 0.5)  # loads the gazetteer now, rather than while photos wait for it
    threads = [threading.Thread(target=worker.serve, args=(jobs,)) for _ in range(workers)]
    for thread in threads:
        thread.start()
    parent.send(Ready(workers))
    for thread in threads:
        thread.join()


class Worker:
    """Does each job with the least work: known bytes are not decoded, nor known pixels encoded."""

    def __init__(self, setup: Setup, send: Callable[[object], None]) -> None:
        self._setup = setup
        self._send = send
        self._encoder: PhotoEncoder | None = None
        self._loading = threading.Lock()
        self._recent: dict[bytes, Future[PhotoVectors]] = {}
        self._claiming = threading.Lock()

    def serve(self, jobs: SimpleQueue[Job]) -> None:
        try:
            with explained(self._setup.library), closing(connect(self._setup.library)) as db:
                while True:
                    self._send(self._do(db, jobs.get()))
        except LareError as error:  # of the model or the library, so no photo is to blame
            self._send(error)
        except Exception:
            log.exception("A worker thread failed")
            os._exit(1)  # or its job would wait for ever

    def _do(self, db: Database, job: Job) -> Outcome:
        outcome = Outcome(job, job.stamp, started=time.monotonic())
        try:
            if job.from_thumbnail:
                self._from_thumbnail(db, job, outcome)
            else:
                self._from_file(db, job, outcome)
        except PhotoError as error:
            outcome.failure, outcome.final = str(error), _lies_in_the_file(error)
        except OSError as error:
            outcome.failure = f"cannot be read: {error.strerror or error}"
        except MemoryError:
            outcome.failure = "not enough memory"
        except (LareError, DatabaseError):
            raise
        except Exception as error:
            log.exception("Unexpected error on %s", job.path)
            outcome.failure = f"unexpected {type(error).__name__}; see the log"
        outcome.seconds += time.monotonic() - outcome.started
        return outcome

    def _from_file(self, db: Database, job: Job, outcome: Outcome) -> None:
        self._send(Working(job.file_id, "reading"))
        read = read_file(job.path)
        outcome.stamp, outcome.content_hash = read.stamp, read.hash
        known = photos.find_content(db, read.hash)
        if job.stage == 2 and known == (job.content_id, job.picture_id):
            self._second_stage(db, read, outcome)
        else:
            self._first_stage(db, read, known[1] if known else None, outcome)

    def _from_thumbnail(self, db: Database, job: Job, outcome: Outcome) -> None:
        """Stage two waits for the original."""
        assert job.picture_id
        self._send(Working(job.file_id, "decoding"))
        photo = decode(reports.thumbnail(db, job.picture_id) or b"", INDEX_SIDE)
        outcome.vectors = self._encode_once(db, photo, photo.pixel_hash(), outcome)

    def _first_stage(
        self, db: Database, read: FileRead, picture: int | None, outcome: Outcome
    ) -> None:
        if vectors.is_encoded(db, self._setup.profile_id, picture):
            return
        photo = self._decode(read, INDEX_SIDE, outcome)
        pixel_hash = photo.pixel_hash()
        if picture is None:
            tags, place = photo.metadata, None
            if tags.latitude is not None and tags.longitude is not None:
                place = place_at(tags.latitude, tags.longitude)
            outcome.content = Content(read.hash, pixel_hash, tags, place, photo.thumbnail())
            picture = photos.find_picture(db, pixel_hash)
        if not vectors.is_encoded(db, self._setup.profile_id, picture):
            outcome.vectors = self._encode_once(db, photo, pixel_hash, outcome)

    def _encode_once(
        self, db: Database, photo: Photo, pixel_hash: bytes, outcome: Outcome
    ) -> PhotoVectors:
        """Copies lie side by side in the queue, so several threads may hold the same pixels."""
        encoder = self._loaded_encoder(db, outcome)
        self._send(Working(outcome.job.file_id, "encoding"))
        started = time.monotonic()
        mine: Future[PhotoVectors] = Future()
        with self._claiming:
            first = self._recent.setdefault(pixel_hash, mine)
            if len(self._recent) > _REMEMBERED_PICTURES:
                del self._recent[next(iter(self._recent))]
        if first is mine:
            try:
                mine.set_result(_checked(encoder.first_stage(photo)))
            except Exception as error:  # noqa: BLE001 (raised below, for every copy)
                mine.set_exception(error)
                with self._claiming:
                    self._recent.pop(pixel_hash, None)
        encoded = first.result()
        outcome.encoding_seconds = time.monotonic() - started
        return encoded

    def _second_stage(self, db: Database, read: FileRead, outcome: Outcome) -> None:
        first = vectors.read_vectors(db, self._setup.profile_id, outcome.job.picture_id)
        if first is not None and not first.refined:
            encoder = self._loaded_encoder(db, outcome)
            photo = self._decode(read, encoder.crop_side, outcome)
            self._send(Working(outcome.job.file_id, "encoding"))
            outcome.vectors = _checked(encoder.second_stage(photo, first))

    def _decode(self, read: FileRead, short_side: int, outcome: Outcome) -> Photo:
        self._send(Working(outcome.job.file_id, "decoding"))
        try:
            return decode(read.source, short_side)
        finally:
            confirm_unchanged(read)

    def _loaded_encoder(self, db: Database, outcome: Outcome) -> PhotoEncoder:
        if self._encoder is not None:
            return self._encoder
        self._send(Working(outcome.job.file_id, "loading the model"))
        started = time.monotonic()
        with self._loading:
            if self._encoder is None:
                stored = profiles.stored_profile(db, self._setup.profile_id)
                assert stored
                self._encoder = PhotoEncoder(stored.profile, self._setup.device)
                self._send(ModelLoaded(self._encoder.device, started, time.monotonic()))
        outcome.seconds -= time.monotonic() - started
        return self._encoder


def _lies_in_the_file(error: PhotoError) -> bool:
    """As opposed to a failing drive or a lack of memory, either of which may pass."""
    cause = error.__cause__
    return not (isinstance(cause, MemoryError) or (isinstance(cause, OSError) and cause.errno))


def _checked(encoded: PhotoVectors) -> PhotoVectors:
    """sqlite-vec accepts NaN and zero vectors, and can rank them first."""
    if not (np.isfinite(encoded.whole).all() and encoded.whole.any()):
        raise FloatingPointError("the model gave no usable vector")
    return encoded
