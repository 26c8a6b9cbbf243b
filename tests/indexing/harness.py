"""Runs the real indexer inside the test's process, with threads in place of the worker process."""

import io
import os
import random
import threading
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from PIL import Image

from lare_desktop.api import Library
from lare_desktop.core.processes import Ended
from lare_desktop.indexing.analysers.crops import Crops
from lare_desktop.indexing.analysers.vectors import Vectors
from lare_desktop.indexing.client import Options
from lare_desktop.indexing.loop import Loop
from lare_desktop.indexing.work.examiner import Examiner
from lare_desktop.indexing.work.reading import read_file
from lare_desktop.indexing.work.worker import Worker
from lare_desktop.photos.decode import decode
from lare_desktop.store import database, profiles, requests, state, vectors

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

    def __init__(self, folder, model, *more_analysers):
        self.analysers = (_spied(Vectors, 1, self), _spied(Crops, 2, self), *more_analysers)
        self.library = Library(folder, analysers=self.analysers)
        self.library.configure(model=model, device="cpu")
        self.workers = 2
        self.reads, self.encodes, self.loads = [], [], []
        self.before_read = self.after_read = self.before_decode = lambda what: None
        self.before_load = self.before_encode = lambda: None

    def index(self, *folders, quick=False, library=None):
        """As `lare index`. The record of work starts afresh."""
        library = library or self.library
        for folder in folders:
            library.add_folder(folder)
        self.reads, self.encodes, self.loads = [], [], []
        with (
            closing(database.connect(library.folder)) as db,
            database.explained(library.folder),
            requests.request(db, library.folder, quick=quick) as request,
        ):
            self._loop(db, library, quick=quick).run()
            return requests.read_answer(db, request)

    @contextmanager
    def watching(self, *folders, until="idle", **options):
        for folder in folders:
            self.library.add_folder(folder)
        with closing(database.connect(self.library.folder)) as db:
            loop = self._loop(db, self.library, watch=True, **options)
            thread = threading.Thread(target=loop.run)
            thread.start()
            try:
                eventually(lambda: until is None or self.progress().state == until)
                yield loop
            finally:
                loop.stop()
                thread.join()

    def progress(self):
        with closing(database.connect(self.library.folder)) as db:
            return state.read_progress(db)

    def searchable(self):
        return searchable(self.library)

    def names(self):
        return sorted(path.name for path in self.searchable())

    def _loop(self, db, library, **options):
        options = Options(library.folder, analysers=self.analysers, **options)
        return Loop(db, options, lambda receive: _Threads(self, receive))

    def read(self, path):
        _end_if_killed()
        self.before_read(Path(path))
        self.reads.append(Path(path))
        read = read_file(path)
        self.after_read(Path(path))
        return read

    def decode(self, source, side):
        self.before_decode(source)
        return decode(source, side)


def _spied(kind, number, rig):
    """The analyser, which now notes each picture in `rig.encodes` under that number."""

    class Spied(kind):
        def load(self, db, device):
            rig.before_load()
            rig.loads.append(self.name)
            super().load(db, device)

        def run(self, db, photo, picture):
            rig.before_encode()
            _end_if_killed()
            rig.encodes.append(number)
            return super().run(db, photo, picture)

    return Spied


def _end_if_killed():
    if _thread.process.stopped:
        raise SystemExit


class _Threads:
    """Stands in for `processes.Child`."""

    def __init__(self, rig, receive):
        self._rig, self._receive = rig, receive
        self._worker = None
        self.stopped = False

    def send(self, message):
        if self._worker:
            self._worker.jobs.put(message)
            return
        process, rig, receive = self, self._rig, self._receive

        class Mortal(Worker):
            def serve(self):
                _thread.process = process
                with suppress(SystemExit):
                    try:
                        super().serve()
                    except Crash as crash:
                        receive(Ended(crash.status))

        self._worker = Mortal(message, Examiner(message, receive, rig.decode, rig.read), receive)
        self._worker.start(rig.workers)

    def stop(self):
        self.stopped = True
        for _ in range(self._rig.workers):
            self._worker.jobs.put(None)
