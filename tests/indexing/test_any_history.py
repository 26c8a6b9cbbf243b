"""Whatever happens to the files, the library ends up equal to a fresh index of them."""

import os
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from lare_desktop.api import Library
from lare_desktop.indexing import loop
from lare_desktop.indexing.scan import scheduler
from lare_desktop.store import expiry
from tests.indexing.harness import Rig, put, query, snapshot

HISTORIES = int(os.environ.get("LARE_TEST_HISTORIES", "20"))

drives = st.sampled_from(["one", "two"])
directories = st.sampled_from(["", "a", "b", "a/b"])
names = st.sampled_from(["x.jpg", "y.jpg", "X.JPG", "z.png"])
contents = st.one_of(st.integers(0, 7), st.sampled_from([b"", b"damaged"]))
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
        self.drives = {name: self.home / name for name in ("one", "two")}  # where each is now
        for seed, drive in enumerate(self.drives.values()):
            put(drive / "a/x.jpg", seed)
        self.rig.index(*self.drives.values())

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
            source.rename(target)

    @rule(choice=choices)
    def delete(self, choice):
        if path := self.pick(choice, Path.exists):
            (shutil.rmtree if path.is_dir() else os.unlink)(path)

    @rule(drive=drives, bare=st.booleans())
    def unmount(self, drive, bare):
        if self.drives[drive].name == drive:
            self.drives[drive] = self.drives[drive].rename(self.home / f"{drive} away")
            if bare:
                (self.home / drive).mkdir()

    @rule(drive=drives)
    def mount(self, drive):
        if self.drives[drive].name != drive:
            shutil.rmtree(self.home / drive, ignore_errors=True)
            self.drives[drive] = self.drives[drive].rename(self.home / drive)

    @rule()
    def restart_the_app(self):
        self.app.close()
        self.app.enter_context(self.rig.watching(until=None))

    @rule(quick=st.booleans(), month_passes=st.booleans())
    def index(self, quick, month_passes):
        self.app.close()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(expiry, "GRACE_DAYS", -1 if month_passes else 30)
            self.rig.index(quick=quick)

    def teardown(self):
        with self.app, self.rig.library as library, ExitStack() as finally_:
            finally_.callback(self.patch.undo)
            for drive in self.drives:
                self.mount(drive)
            self.index(quick=False, month_passes=False)
            with Library(self.home / "fresh") as fresh:
                fresh.configure(model=library.settings().model, device="cpu")
                self.rig.index(*self.drives.values(), library=fresh)
                assert snapshot(library) == snapshot(fresh)
                assert library.status().folders == fresh.status().folders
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
