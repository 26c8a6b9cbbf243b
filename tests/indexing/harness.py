"""Runs the real indexer inside the test's process, with threads in place of the worker process."""

import io
import os
import random
import threading
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue

from PIL import Image

from lare_desktop.api import Library
from lare_desktop.core.processes import Ended
from lare_desktop.indexing.client import Options
from lare_desktop.indexing.loop import Loop
from lare_desktop.indexing.work import supervisor, worker
from lare_desktop.indexing.work.messages import Ready
from lare_desktop.models.run.photo_encoder import PhotoEncoder
from lare_desktop.store import database, profiles, state, vectors

_encoders = {}
_thread = threading.local()


def picture(seed, form="JPEG", **options):
    """The bytes of a small photo. Different seeds give different pixels."""
    noise = Image.frombytes("RGB", (8, 6), random.Random(seed).randbytes(8 * 6 * 3))
    data = io.BytesIO()
    noise.resize((64, 48)).save(data, form, **options)
    return data.getvalue()


def put(path, content, age=None):
    """Writes bytes, or the picture of that seed. `age` is in seconds."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else picture(content))
    # Each write gets its own time, however coarse the file system's clock is.
    moment = time.time_ns() - int((1 if age is None else age) * 1e9)
    os.utime(path, ns=(moment, moment))
    return path


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return outcome


def query(library, sql, *bindings):
    with closing(database.connect(library.folder)) as db:
        return database.rows(db, sql, *bindings)


def searchable(library):
    """The path of each searchable file, and whether it is online."""
    found = query(
        library,
        "SELECT path, online FROM files JOIN vectors USING (picture_id)"
        " WHERE profile_id = (SELECT active_profile FROM state)",
    )
    return {Path(os.fsdecode(path)): bool(online) for path, online in found}


def snapshot(library):
    """Everything that a search could tell about each file."""
    with closing(database.connect(library.folder)) as db:
        active = profiles.active_profile_id(db)
        files = database.rows(
            db,
            "SELECT files.picture_id, files.path, folders.path, folded_folder, folded_name, date,"
            " files.online, failure, hash, data FROM files JOIN folders ON folders.id = folder_id"
            " LEFT JOIN contents ON contents.id = content_id"
            " LEFT JOIN thumbnails ON thumbnails.picture_id = files.picture_id",
        )
        seen = {}
        for picture_id, path, *facts in files:
            found = vectors.read_vectors(db, active, picture_id) if active else None
            seen[path] = (*facts, found and (found.whole.tobytes(), found.regions, found.refined))
        return seen


class Crash(BaseException):
    """Raised in a hook, it ends the worker as a fault in native code would."""

    def __init__(self, status=-11):
        self.status = status


class Rig:
    """A library, and a record of the work that indexing it takes."""

    def __init__(self, folder, model, monkeypatch):
        self.library = Library(folder)
        self.library.configure(model=model, device="cpu")
        self.workers = 2
        self.reads, self.encodes, self.loads = [], [], []
        self.before_read = self.after_read = self.before_decode = lambda what: None
        self.before_load = self.before_encode = lambda: None
        self._read_file, self._decode = worker.read_file, worker.decode
        monkeypatch.setattr(worker, "read_file", self._spy_on_read)
        monkeypatch.setattr(worker, "decode", self._spy_on_decode)
        monkeypatch.setattr(worker, "PhotoEncoder", lambda *args: _SpyEncoder(self, *args))
        monkeypatch.setattr(supervisor, "Child", lambda _, receive, **__: _Threads(self, receive))

    def index(self, *folders, quick=False, library=None):
        """As `lare index`. The record of work starts afresh."""
        library = library or self.library
        for folder in folders:
            library.add_folder(folder)
        self.reads, self.encodes, self.loads = [], [], []
        with closing(database.connect(library.folder)) as db, database.explained(library.folder):
            request = state.add_request(db, quick=quick)
            Loop(db, Options(library.folder, quick=quick)).run()
            return state.read_answer(db, request)

    @contextmanager
    def watching(self, *folders, until="idle", **options):
        for folder in folders:
            self.library.add_folder(folder)
        with closing(database.connect(self.library.folder)) as db:
            service = Loop(db, Options(self.library.folder, watch=True, **options))
            thread = threading.Thread(target=service.run)
            thread.start()
            try:
                eventually(lambda: until is None or self.progress().state == until)
                yield service
            finally:
                service.stop()
                thread.join()

    def progress(self):
        with closing(database.connect(self.library.folder)) as db:
            return state.read_progress(db)

    def searchable(self):
        return searchable(self.library)

    def names(self):
        return sorted(path.name for path in self.searchable())

    def _spy_on_read(self, path):
        _end_if_killed()
        self.before_read(Path(path))
        self.reads.append(Path(path))
        read = self._read_file(path)
        self.after_read(Path(path))
        return read

    def _spy_on_decode(self, source, side):
        self.before_decode(source)
        return self._decode(source, side)


class _SpyEncoder:
    def __init__(self, rig, profile, device):
        rig.before_load()
        rig.loads.append(profile)
        if profile.fingerprint not in _encoders:
            _encoders[profile.fingerprint] = PhotoEncoder(profile, device)
        self._rig, self._real = rig, _encoders[profile.fingerprint]
        self.device, self.crop_side = self._real.device, self._real.crop_side

    def first_stage(self, photo):
        self._rig.before_encode()
        _end_if_killed()
        self._rig.encodes.append(1)
        return self._real.first_stage(photo)

    def second_stage(self, photo, first):
        self._rig.before_encode()
        _end_if_killed()
        self._rig.encodes.append(2)
        return self._real.second_stage(photo, first)


def _end_if_killed():
    if _thread.process.stopped:
        raise SystemExit


class _Threads:
    """Stands in for `processes.Child`."""

    def __init__(self, rig, receive):
        self._workers, self._receive = rig.workers, receive
        self._jobs = None
        self.stopped = False

    def send(self, message):
        if self._jobs:
            self._jobs.put(message)
            return
        self._jobs = SimpleQueue()
        running = worker.Worker(message, self._receive)
        for _ in range(self._workers):
            threading.Thread(target=self._serve, args=(running,), daemon=True).start()
        self._receive(Ready(self._workers))

    def get(self):
        job = self._jobs.get()
        _end_if_killed()
        return job

    def stop(self):
        self.stopped = True
        for _ in range(self._workers):
            self._jobs.put(None)

    def _serve(self, running):
        _thread.process = self
        with suppress(SystemExit):
            try:
                running.serve(self)
            except Crash as crash:
                self._receive(Ended(crash.status))
