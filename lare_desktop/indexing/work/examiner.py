"""Doing a job with the least work: known bytes are not decoded, nor known pixels analysed."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from lare_desktop.core.errors import LareError, ModelError, PhotoError, first_line
from lare_desktop.indexing.analysers.base import Analyser
from lare_desktop.indexing.work.describing import describe_known, describe_read
from lare_desktop.indexing.work.messages import Broken, ModelLoaded, Outcome, Setup, Working
from lare_desktop.indexing.work.reading import FileRead, confirm_unchanged, read_file
from lare_desktop.indexing.work.troubles import trouble_of
from lare_desktop.models.devices import choose_device
from lare_desktop.photos.decode import INDEX_SIDE, Photo, decode
from lare_desktop.photos.places.naming import place_at
from lare_desktop.store import photos, reports, tasks, thumbnails
from lare_desktop.store.database import Database, DatabaseError
from lare_desktop.store.records import Content, Frame, Job, OwnTags

log = logging.getLogger(__name__)

_REMEMBERED_PICTURES = 256  # more than can be analysed and not yet committed

OnDrive = Callable[[], AbstractContextManager[object]]  # surrounds whatever a drive may hold up


class Examiner:
    """Call `examine` from many threads at once, each with a connection of its own."""

    def __init__(
        self,
        setup: Setup,
        send: Callable[[object], None],
        decode: Callable[[bytes | Path, int], Photo] = decode,
        read: Callable[[str], FileRead] = read_file,
    ) -> None:
        self._send, self._decode, self._read = send, decode, read
        self._device = setup.settings.device
        self._analysers = {it.name: it(setup.settings, setup.profile_id) for it in setup.analysers}
        self._usable: dict[str, bool] = {}  # those that have been loaded, or failed to
        self._loading = threading.Lock()
        self._recent: dict[tuple[str, bytes], Future[object]] = {}
        self._claiming = threading.Lock()

    def examine(self, db: Database, job: Job, on_drive: OnDrive) -> Outcome:
        outcome = Outcome(job, job.stamp, started=time.monotonic())
        try:
            if job.from_thumbnail:
                assert job.picture_id
                self._known_picture(db, reports.thumbnail(db, job.picture_id) or b"", outcome)
            elif job.only_describing:
                self._send(Working(job, "reading"))
                with on_drive():
                    describe_known(db, outcome)
            else:
                self._send(Working(job, "reading"))
                with on_drive():
                    read = self._read(job.path)
                self._file(db, read, outcome)
                if job.picture_id is None:  # which spares a new file a job of its own for that
                    self._send(Working(job, "reading"))
                    with on_drive():
                        describe_read(db, outcome)
        except Exception as error:  # noqa: BLE001 (one photo must not stop the others)
            outcome.failure = trouble_of(job.path, error)
        outcome.seconds += time.monotonic() - outcome.started
        return outcome

    def _file(self, db: Database, read: FileRead, outcome: Outcome) -> None:
        job = outcome.job
        if read.stamp[:2] != job.stamp[:2]:  # it may be another drive's, which only a scan can tell
            raise OSError("it has changed since it was found")
        outcome.stamp, outcome.content_hash = read.stamp, read.hash
        content, picture = photos.find_content(db, read.hash) or (None, None)
        if content is None or thumbnails.lacks_thumbnail(db, content):
            self._new_content(db, read, outcome)
        elif content == job.content_id and job.picture_id:
            self._known_picture(db, read, outcome)
        elif due := self._first_due(db, picture, outcome):  # a copy, or a file that came back
            self._first_look(db, due, self._decoded(read, INDEX_SIDE, job), picture, outcome)

    def _new_content(self, db: Database, read: FileRead, outcome: Outcome) -> None:
        # Always at this size, whatever analysers want, since the pixel hash depends on it.
        photo = self._decoded(read, INDEX_SIDE, outcome.job)
        frame, tags, place = Frame(photo.pixel_hash(), photo.thumbnail()), photo.metadata, None
        if tags.latitude is not None and tags.longitude is not None:
            place = place_at(tags.latitude, tags.longitude)
        outcome.content = Content(read.hash, tags, place, (frame,))
        outcome.own_tags = OwnTags(tags, photo.told)
        picture = photos.find_picture(db, frame.pixel_hash)
        due = self._first_due(db, picture, outcome)
        self._first_look(db, due, photo, picture, outcome, frame.pixel_hash)

    def _known_picture(self, db: Database, source: FileRead | bytes, outcome: Outcome) -> None:
        """One decode serves every analyser that is due."""
        job = outcome.job
        due = self._due(db, [self._analysers[it] for it in job.analysers], job.picture_id, outcome)
        if not due:
            return
        try:
            photo = self._decoded(source, max(INDEX_SIDE, *(it.short_side for it in due)), job)
        except PhotoError as error:  # the picture stands, since it was decoded once
            outcome.failures = dict.fromkeys((it.name for it in due), trouble_of(job.path, error))
            return
        for analyser in due:
            self._analyse(analyser, partial(analyser.run, db, photo, job.picture_id), outcome)

    def _first_due(self, db: Database, picture: int | None, outcome: Outcome) -> list[Analyser]:
        first = [it for it in self._analysers.values() if it.goes_first]
        return self._due(db, first, picture, outcome)

    def _due(
        self, db: Database, analysers: list[Analyser], picture: int | None, outcome: Outcome
    ) -> list[Analyser]:
        """Those that have yet to see the picture, loaded."""
        unfinished = (it for it in analysers if not tasks.is_finished(db, it, picture))
        return [it for it in unfinished if self._load(db, it, outcome)]

    def _first_look(
        self,
        db: Database,
        due: list[Analyser],
        photo: Photo,
        picture: int | None,
        outcome: Outcome,
        pixel_hash: bytes | None = None,
    ) -> None:
        for analyser in due:
            key = analyser.name, pixel_hash or photo.pixel_hash()
            run = partial(analyser.run, db, photo, picture)
            self._analyse(analyser, partial(self._once, key, run), outcome)

    def _once(self, key: tuple[str, bytes], run: Callable[[], object]) -> object:
        """Copies lie side by side in the queue, so several threads may hold the same pixels."""
        mine: Future[object] = Future()
        with self._claiming:
            first = self._recent.setdefault(key, mine)
            if len(self._recent) > _REMEMBERED_PICTURES:
                del self._recent[next(iter(self._recent))]
        if first is mine:
            try:
                mine.set_result(run())
            except Exception as error:  # noqa: BLE001 (raised below, for every copy)
                mine.set_exception(error)
                with self._claiming:
                    self._recent.pop(key, None)
        return first.result()

    def _analyse(self, analyser: Analyser, run: Callable[[], object], outcome: Outcome) -> None:
        self._send(Working(outcome.job, "analysing", analyser.name))
        started = time.monotonic()
        try:
            outcome.results[analyser.name] = run()
            outcome.analysing_seconds[analyser.name] = time.monotonic() - started
        except ModelError as error:
            self._set_aside(analyser, error)
        except Exception as error:  # noqa: BLE001 (one analyser must not stop the others)
            outcome.failures[analyser.name] = trouble_of(outcome.job.path, error)

    def _decoded(self, source: FileRead | bytes, short_side: int, job: Job) -> Photo:
        self._send(Working(job, "decoding"))
        if isinstance(source, bytes):
            return self._decode(source, short_side)
        try:
            return self._decode(source.source, short_side)
        finally:
            confirm_unchanged(source)

    def _load(self, db: Database, analyser: Analyser, outcome: Outcome) -> bool:
        """Whether the analyser can be used."""
        if analyser.name not in self._usable:
            self._send(Working(outcome.job, "loading the model", analyser.name))
            started = time.monotonic()
            with self._loading:
                if analyser.name not in self._usable:
                    self._try_to_load(db, analyser, started)
            outcome.seconds -= time.monotonic() - started
        return self._usable[analyser.name]

    def _try_to_load(self, db: Database, analyser: Analyser, started: float) -> None:
        try:
            device = choose_device(self._device)
            analyser.load(db, device)
        except DatabaseError:
            raise
        except LareError as error:
            self._set_aside(analyser, error)
        except Exception as error:
            log.exception("The %s analyser cannot be loaded", analyser.name)
            cause = f"The {analyser.name} analyser cannot be loaded: {first_line(error)}"
            self._set_aside(analyser, ModelError(cause))
        else:
            self._usable[analyser.name] = True
            self._send(ModelLoaded(device, started, time.monotonic()))

    def _set_aside(self, analyser: Analyser, error: LareError) -> None:
        self._send(Broken(analyser.name, error))
        self._usable[analyser.name] = False
