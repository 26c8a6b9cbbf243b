"""The indexer and its worker as real processes."""

import os
import random
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from filelock import FileLock

from lare_desktop.api import Library
from lare_desktop.core.errors import LareError
from lare_desktop.indexing.client import writer_lock
from tests.indexing.harness import eventually, picture, put, query, searchable

KILLS = int(os.environ.get("LARE_TEST_KILLS", "3"))

# Python runs this at start-up in each child. It notes every encoding, and plants a crash.
SPY = """
import os, sys
if sys.orig_argv[-1].endswith("run_worker"):
    from lare_desktop.indexing.analysers import Crops, Vectors
    from lare_desktop.photos import decode

    def noted(stage, run):
        def spy(self, db, photo, picture):
            with open(os.environ["ENCODED"], "a") as notes:
                notes.write(f"{stage} {photo.pixel_hash().hex()}\\n")
            return run(self, db, photo, picture)
        return spy

    Vectors.run, Crops.run = noted(1, Vectors.run), noted(2, Crops.run)
    real = decode.decode
    decode.decode = lambda source, side: os._exit(11) if source == b"bomb" else real(source, side)
"""
UNGUARDED_SCRIPT = """
import sys
from lare_desktop.api import Library
print(Library(sys.argv[1]).index().encoded)
"""


@pytest.fixture
def library(tmp_path, tiny_model, photos):
    with Library(tmp_path / "library") as library:
        library.configure(model=tiny_model, device="cpu")
        library.add_folder(photos)
        yield library


@pytest.fixture
def encoded(tmp_path, monkeypatch):
    put(tmp_path / "spy/sitecustomize.py", SPY.encode())
    monkeypatch.syspath_prepend(tmp_path / "spy")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    monkeypatch.setenv("ENCODED", str(tmp_path / "encoded"))
    return put(tmp_path / "encoded", b"")


def start_script(library, tmp_path):
    script = put(tmp_path / "script.py", UNGUARDED_SCRIPT.encode())
    return subprocess.Popen([sys.executable, script, library.folder], stdout=subprocess.PIPE)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def committed(library):
    """In the form of the spy's notes."""
    rows = query(
        library, "SELECT pixel_hash, refined FROM vectors JOIN pictures ON pictures.id = picture_id"
    )
    return {
        f"{stage} {pixels.hex()}" for pixels, refined in rows for stage in (1, 2)[: 1 + refined]
    }


def test_killed_at_any_moment_the_library_is_whole_and_no_work_is_repeated(
    library, photos, encoded, tmp_path
):
    chance, count = random.Random(1), 0
    for kill in range(KILLS):
        status = library.status()
        for _ in range(30 - status.pending - status.unrefined):
            put(photos / f"{count % 5}/{(count := count + 1)}.jpg", count)
        before = committed(library)
        encoded.write_bytes(b"")
        with start_script(library, tmp_path) as program:
            if kill % 4 == 3:  # also while starting and scanning
                time.sleep(chance.uniform(0, 2))
            else:
                notes = chance.randint(1, 25)
                eventually(lambda n=notes: len(encoded.read_text().splitlines()) >= n)
                time.sleep(chance.uniform(0, 0.02))
            family = psutil.Process(program.pid).children(recursive=True)
            # The program alone, whose children must then end by themselves, or all at once.
            for process in [] if kill % 3 == 2 else family:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            program.kill()
        eventually(lambda family=family: all(map(has_ended, family)))
        assert query(library, "PRAGMA integrity_check") == [("ok",)]
        assert before <= committed(library)
        assert not before & set(encoded.read_text().splitlines())

    with start_script(library, tmp_path) as program:
        assert program.stdout.read().strip().isdigit()
    status = library.status()
    assert (status.indexed, status.unrefined, status.failed) == (count, 0, 0)
    assert query(library, "SELECT count(*) FROM whole_1") == [(count,)]
    assert len(list(library.search("a", matches_only=False, stacks=False))) == count


def test_a_real_crash_of_the_decoder_fails_one_photo(library, photos, encoded):
    for seed in range(4):
        put(photos / f"{seed}.jpg", b"bomb" if seed == 2 else picture(seed))
    assert library.index(quick=True).encoded == 3
    assert [failure.path.name for failure in library.status().failures] == ["2.jpg"]
    assert "2.jpg" in (library.folder / "logs/indexer.log").read_text()


def test_one_writer_serves_everyone_and_a_waiting_one_takes_over(library, photos, encoded):
    def index(folder):
        with Library(library.folder) as own:
            own.add_folder(folder)
            return own.index()

    first = library.start_indexer(watch=True)
    try:
        eventually(lambda: library.progress().state == "idle")
        second = library.start_indexer(watch=True)
        folders = [put(photos.with_name(f"more {n}") / "a.jpg", n).parent for n in range(2)]
        with ThreadPoolExecutor() as pool:
            assert all(run.failed == 0 for run in pool.map(index, folders))
        assert len(searchable(library)) == 2
        assert len(encoded.read_text().splitlines()) == 4
        assert psutil.Process(second.pid).children() == []

        family = [psutil.Process(first.pid), *psutil.Process(first.pid).children()]
        if sys.platform != "win32":
            assert all(process.nice() >= 10 for process in family)
        family[0].kill()
        eventually(lambda: all(map(has_ended, family)) and not first.alive)
        assert "unexpectedly" in str(first.error)
        put(photos / "later.jpg", 9)
        eventually(lambda: len(searchable(library)) == 3)
    finally:
        first.stop()
        second.stop()
    assert (second.error, library.progress().state) == (None, "stopped")
    if sys.platform != "win32":
        assert all(
            p.stat().st_mode & 0o077 == 0 for p in (library.folder, *library.folder.iterdir())
        )


def test_indexing_a_paused_library_says_so(library, photos):
    put(photos / "a.jpg", 1)
    library.configure(paused=True)
    with pytest.raises(LareError, match="paused"):
        library.index()
    assert query(library, "SELECT * FROM requests") == []


def test_a_request_ends_with_its_program(library, photos, tmp_path):
    put(photos / "a.jpg", 1)
    with FileLock(writer_lock(library.folder)), start_script(library, tmp_path) as program:
        eventually(lambda: query(library, "SELECT * FROM requests"))
        family = psutil.Process(program.pid).children(recursive=True)
        program.kill()
        program.wait()
        eventually(lambda: all(map(has_ended, family)))
    quick = library.start_indexer(watch=True, quick=True)
    try:
        eventually(lambda: library.progress().state == "idle")
    finally:
        quick.stop()
    assert (library.status().indexed, library.status().unrefined) == (1, 1)
    assert query(library, "SELECT * FROM requests") == list(library.folder.glob("request*")) == []


def test_indexing_never_downloads_a_model(library, photos):
    put(photos / "a.jpg", 1)
    library.configure(model="siglip-so400m")
    with pytest.raises(LareError, match="not installed"):
        library.index()


def test_the_indexer_itself_loads_no_decoder_and_no_network_runtime():
    code = "import sys, lare_desktop.indexing.loop; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, check=True, text=True
    )
    assert not {"PIL", "torch", "onnxruntime", "scipy"} & set(loaded.stdout.split())
