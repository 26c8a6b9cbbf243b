"""Whatever happens to the files, the library ends up equal to a fresh index of them."""

import hashlib
import os
import shutil
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from lare_desktop.api import Library
from lare_desktop.indexing import loop
from lare_desktop.indexing.scan import scheduler
from lare_desktop.store import expiry
from tests.indexing.harness import Rig, picture, put, query, snapshot

HISTORIES = int(os.environ.get("LARE_TEST_HISTORIES", "20"))

PORTS = {"one": "one", "two": "two", "spare": "one"}  # where each drive is plugged in

drives = st.sampled_from(list(PORTS))
directories = st.sampled_from(["", "a", "b", "a/b"])
names = st.sampled_from(["x.jpg", "y.jpg", "X.JPG", "z.png"])
contents = st.one_of(st.integers(0, 7), st.sampled_from([b"", b"damaged"]))
seeds = st.integers(0, 7)
choices = st.integers(0, 99)


class History(RuleBasedStateMachine):
    def __init__(self, parent, model):
        super().__init__()
        self.home = Path(tempfile.mkdtemp(dir=parent)).resolve()
        self.patch = pytest.MonkeyPatch()
        self.patch.setattr(scheduler, "QUIET_SECONDS", 0)
        self.patch.setattr(loop, "TICK_SECONDS", 0.02)
        self.rig = Rig(self.home / "library", model)
        self.app = ExitStack()
        self.drives = {name: self.home / name for name in PORTS}  # where each is now
        self.ports = [self.home / "one", self.home / "two"]
        for seed, drive in enumerate(self.drives.values()):
            put(drive / "a/x.jpg", picture(seed, "BMP"))  # all of one size
        self.indexed = {}  # by drive and name: the state of each file, if untouched since then
        self.stray_photos = 0
        self.index(quick=False, month_passes=False, folders=self.ports)

    def is_mounted(self, drive):
        return self.drives[drive] == self.home / PORTS[drive]

    def photos_on(self, drive):
        top = self.drives[drive]
        files = {it: it.read_bytes() for it in top.rglob("*") if it.is_file()}
        return {
            (drive, it.relative_to(top)): (it.stat().st_ctime_ns, hashlib.sha256(data).digest())
            for it, data in files.items()
            if data not in (b"", b"damaged")
        }

    @invariant()
    def note_what_is_untouched(self):
        now = {name: state for it in PORTS for name, state in self.photos_on(it).items()}
        self.indexed = dict(self.indexed.items() & now.items())

    def pick(self, choice, wanted):
        found = sorted(p for drive in self.drives.values() for p in drive.rglob("*") if wanted(p))
        return found[choice % len(found)] if found else None

    @rule(drive=drives, directory=directories, name=names, content=contents)
    def create(self, drive, directory, name, content):
        put(self.drives[drive] / directory / name, content)

    @rule(choice=choices, content=contents, in_place=st.booleans())
    def edit(self, choice, content, in_place):
        if path := self.pick(choice, Path.is_file):
            put(path if in_place else path.with_suffix(".tmp"), content).replace(path)

    @rule(choice=choices, seed=seeds, in_place=st.booleans())
    def edit_keeping_size_and_time(self, choice, seed, in_place):
        data = picture(seed, "BMP")
        if path := self.pick(choice, lambda it: it.is_file() and it.stat().st_size == len(data)):
            before, written = path.stat(), path if in_place else path.with_suffix(".tmp")
            written.write_bytes(data)
            os.utime(written, ns=(before.st_atime_ns, before.st_mtime_ns))
            written.replace(path)

    @rule(choice=choices, drive=drives, directory=directories, name=names, copy=st.booleans())
    def rename_or_copy(self, choice, drive, directory, name, copy):
        source, target = self.pick(choice, Path.is_file), self.drives[drive] / directory / name
        if source and not (target.exists() and target.samefile(source)):
            target.parent.mkdir(parents=True, exist_ok=True)
            (shutil.copy2 if copy else os.replace)(source, target)

    @rule(choice=choices, drive=drives, name=st.sampled_from("abc"))
    def rename_directory(self, choice, drive, name):
        source, target = self.pick(choice, Path.is_dir), self.drives[drive] / name
        if source and not target.exists():
            if source.is_relative_to(self.drives[drive]):
                source.rename(target)
            else:  # between real drives, a move is a copy
                shutil.copytree(source, target)
                shutil.rmtree(source)

    @rule(choice=choices)
    def delete(self, choice):
        if path := self.pick(choice, Path.exists):
            (shutil.rmtree if path.is_dir() else os.unlink)(path)

    @rule(drive=drives, bare=st.booleans())
    def unmount(self, drive, bare):
        if self.is_mounted(drive):
            self.drives[drive] = self.drives[drive].rename(self.home / f"{drive} away")
            if bare:
                (self.home / PORTS[drive]).mkdir()

    @rule(drive=drives)
    def mount(self, drive):
        """In the place of the drive that is there, if any."""
        port = self.home / PORTS[drive]
        for other in PORTS:
            if self.drives[other] == port:
                self.unmount(other, bare=False)
        shutil.rmtree(port, ignore_errors=True)
        self.drives[drive] = self.drives[drive].rename(port)

    @rule(drive=drives, name=st.sampled_from(["a/x.jpg", "a/sync.log", "sync.log"]), seed=seeds)
    def write_under_the_mount_point_of_an_absent_drive(self, drive, name, seed):
        self.unmount(drive, bare=True)
        if (port := self.home / PORTS[drive]) not in self.drives.values():
            put(port / name, seed)
            self.stray_photos += name.endswith(".jpg")

    @rule()
    def restart_the_app(self):
        self.app.close()
        self.app.enter_context(self.rig.watching(until=None))

    @rule(quick=st.booleans(), month_passes=st.booleans())
    def index(self, quick, month_passes, folders=()):
        self.app.close()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(expiry, "GRACE_DAYS", -1 if month_passes else 30)
            self.rig.index(*folders, quick=quick)
        for drive in filter(self.is_mounted, PORTS):
            self.indexed |= self.photos_on(drive)
        searchable = query(
            self.rig.library,
            "SELECT path, hash, online FROM files JOIN contents ON contents.id = content_id"
            " JOIN vectors ON vectors.picture_id = files.picture_id",
        )
        for (drive, name), (_, digest) in self.indexed.items():
            path = os.fsencode(self.home / PORTS[drive] / name)
            assert (path, digest, self.is_mounted(drive)) in searchable

    def teardown(self):
        with self.app, self.rig.library as library, ExitStack() as finally_:
            finally_.callback(self.patch.undo)
            self.note_what_is_untouched()
            for drive in ("one", "two"):
                self.mount(drive)
            self.index(quick=False, month_passes=False)
            absent = [drive for folder in library.folders() for drive in folder.absent]
            assert len(absent) <= 1 + self.stray_photos
            for drive in absent:
                library.forget_drive(drive.number)
            with Library(self.home / "fresh") as fresh:
                fresh.configure(model=library.settings().model, device="cpu")
                self.rig.index(*self.ports, library=fresh)
                assert snapshot(library) == snapshot(fresh)
                # `watched` tells of a running watcher, and none runs.
                folders = [replace(it, watched=True) for it in library.status().folders]
                assert folders == fresh.status().folders
            assert query(library, "PRAGMA foreign_key_check") == []
            slots = query(library, "SELECT slot FROM vectors ORDER BY slot")
            assert slots == query(library, "SELECT rowid FROM whole_1 ORDER BY rowid")


def test_any_history_ends_equal_to_a_fresh_index(tmp_path, tiny_model):
    run_state_machine_as_test(
        lambda: History(tmp_path, tiny_model),
        settings=settings(
            max_examples=HISTORIES,
            stateful_step_count=25,
            derandomize=True,
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
