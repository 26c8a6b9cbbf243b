"""After a purge, every byte of every file of ours is searched for what was deleted."""

import errno
import hashlib
import logging
import shutil
import struct
import threading
from contextlib import closing
from pathlib import Path

import apsw
import pytest
from PIL import Image

from lare_desktop.api import Library
from lare_desktop.core.geometry import Box
from lare_desktop.core.logs import log_to_file
from lare_desktop.core.window_copies import window_copies_folder
from lare_desktop.core.words import Word, packed
from lare_desktop.library import purge as purge_module
from lare_desktop.library.doctor import examine
from lare_desktop.store import database, findings, profiles, purging, reports, text, tree, vectors
from tests.indexing.harness import eventually, picture, put, query, snapshot
from tests.indexing.work.test_describing import FACE, xmp

PIECE = 24  # bytes: too many to be there by chance, and few enough to lie within one page
CAPTION = "<dc:description><rdf:Alt><rdf:li>A zyzzyva</rdf:li></rdf:Alt></dc:description>"
SIGN = [[Word("Xylocarp", Box(0.1, 0.1, 0.5, 0.2))]]


def tagged(seed, latitude=35.0116, orientation=1):
    exif = Image.Exif()
    exif[0x0110], exif[0x0112] = f"Quenbycam {latitude}", orientation
    exif.get_ifd(0x8825).update({1: "N", 2: (latitude, 0, 0), 3: "E", 4: (135.7681, 0, 0)})
    return picture(seed, exif=exif)


def traces(library, path):
    """Whatever the library knows of a photo, as bytes. New kinds of data are added here."""
    info = library.photo(path)
    with closing(database.connect(library.folder)) as db:
        stored = vectors.read_vectors(db, profiles.active_profile_id(db), info.picture)
        pixels = database.value(db, "SELECT pixel_hash FROM pictures WHERE id = ?", info.picture)
        findings_ = database.column(
            db, "SELECT data FROM findings WHERE picture_id = ?", info.picture
        )
    content, tags = hashlib.sha256(path.read_bytes() if path.exists() else b"?"), info.metadata
    return {
        "name": spellings(path.stem),
        "position": [struct.pack(">d", tags.latitude)] if tags.latitude else [],
        "place": [info.place.encode()] if info.place else [],
        "camera": [tags.camera.encode()] if tags.camera else [],
        "keywords": spellings(*info.told.keywords),
        "caption": spellings(info.told.caption),
        "people": spellings(*(it.name for it in info.told.people)),
        "text": spellings(info.text),
        "content hash": [content.digest(), content.hexdigest().encode()],
        "pixel hash": [pixels, pixels.hex().encode()],
        "thumbnail": pieces(library.thumbnail(info.picture)[-300:]),
        "vector": pieces(stored.whole.tobytes()),
        "regions": pieces(stored.regions[-300:]),
        "findings": [piece for it in findings_ for piece in pieces(it)],
    }


def spellings(*texts):
    """Each one's longest word, as it is written and as it is folded."""
    words = [max(it.split(), key=len) for it in texts if it]
    return [it.encode() for word in words for it in (word, word.lower())]


def pieces(data):
    whole = (data[at : at + PIECE] for at in range(0, len(data) - PIECE, PIECE))
    return [it for it in whole if len(set(it)) > PIECE * 2 // 3]


def left(wanted, *folders):
    """The kinds of trace that any file holds, each with that file's name."""
    files = {it: it.read_bytes() for top in folders for it in top.rglob("*") if it.is_file()}
    return {
        (kind, file.name)
        for file, data in files.items()
        for kind, needles in wanted.items()
        if any(it in data for it in needles)
    }


def purge(library):
    return next(it for it in examine(library.folder, purge=True) if it.subject == "purge")


@pytest.fixture
def secret(rig, photos, cached):
    """An indexed photo, which has left traces wherever it can."""
    folder = rig.library.folder
    for number in range(3):
        put(photos / f"{number}.jpg", number)
    path = put(photos / "Hidden Lake/Zarquon.jpg", tagged(9))
    put(path.with_name("Zarquon.jpg.xmp"), xmp("Wobbegong", more=FACE + CAPTION))
    rig.index(photos)
    found = rig.library.photo(path).picture
    with closing(database.connect(folder)) as db, database.transaction(db):
        findings.write_finding(db, "toy", 1, found, hashlib.sha512(b"found").digest())
        findings.write_finding(db, text.ANALYSER, text.VERSION, found, packed(SIGN))
    rig.library.albums.add("Favourites", [path, photos / "0.jpg"])
    rig.library.albums.add("Trip", [path])
    rig.library.albums.save_search("Cats", "cat")
    put(window_copies_folder(folder) / "1.jpg", rig.library.thumbnail(found))
    put(folder / "cache/search-9/of the first release.blocks", rig.library.thumbnail(found))
    handler = log_to_file(folder, "indexer")
    logging.getLogger("lare_desktop").info("Failed on %s", path)
    yield path
    logging.getLogger().removeHandler(handler)
    handler.close()


@pytest.mark.parametrize("indexer", ["none", "running", "paused", "without its model"])
def test_nothing_is_left_of_a_deleted_photo(rig, photos, secret, home, monkeypatch, indexer):
    wanted = traces(rig.library, secret) | {"folder": [b"Hidden Lake", b"hidden lake"]}
    assert {kind for kind, _ in left(wanted, rig.library.folder)} == set(wanted)
    others = {k: v for k, v in snapshot(rig.library).items() if k != bytes(secret)}
    rig.library.configure(paused=indexer == "paused")
    if indexer == "without its model":
        monkeypatch.setenv("LARE_MODELS", str(home / "no models"))
    if indexer in ("running", "paused"):
        with rig.watching(until="idle" if indexer == "running" else "paused"):
            shutil.rmtree(secret.parent)
            assert purge(rig.library).passed
    else:
        shutil.rmtree(secret.parent)
        assert purge(rig.library).passed
    assert left(wanted, rig.library.folder, home) == set()
    assert snapshot(rig.library) == others
    assert [(it.name, it.files, it.missing) for it in rig.library.albums] == [
        ("Favourites", (photos / "0.jpg",), ()),
        ("Trip", (), ()),
    ]
    assert rig.library.albums.searches() == {"Cats": "cat"}


@pytest.mark.parametrize("is_indexed", [True, False])
def test_former_tags_are_erased_and_nothing_is_encoded_again(rig, secret, is_indexed):
    wanted = traces(rig.library, secret)
    put(secret, picture(9))
    if is_indexed:
        rig.index()
    assert purge(rig.library).passed
    kinds = {kind for kind, _ in left(wanted, rig.library.folder)}
    assert not kinds & {"position", "place", "camera", "content hash"}
    rig.index()
    assert (rig.encodes, rig.library.albums["Trip"].files) == ([], (secret,))


def test_what_a_deleted_sidecar_said_is_erased(rig, secret):
    wanted = traces(rig.library, secret) | {"sidecar": [b".jpg.xmp"]}
    secret.with_name("Zarquon.jpg.xmp").unlink()
    assert purge(rig.library).passed
    kinds = {kind for kind, _ in left(wanted, rig.library.folder)}
    assert set(wanted) - kinds == {"keywords", "caption", "people", "sidecar"}


def test_former_pixels_are_erased(rig, secret):
    wanted = traces(rig.library, secret)
    put(secret, tagged(10))
    assert purge(rig.library).passed
    kinds = {kind for kind, _ in left(wanted, rig.library.folder)}
    assert not kinds & {"pixel hash", "thumbnail", "vector", "regions", "findings", "text"}
    assert rig.library.albums["Trip"].files == (secret,)


def test_a_photo_that_was_copied_away_and_then_deleted_has_only_moved(rig, photos, secret):
    moved = put(photos / "moved.jpg", secret.read_bytes())
    wanted = {"name": traces(rig.library, secret)["name"]}
    secret.unlink()
    assert purge(rig.library).passed
    assert left(wanted, rig.library.folder) == set()
    rig.index()
    assert (rig.encodes, rig.library.albums["Trip"].files) == ([], (moved,))


def test_a_photo_that_is_being_analysed_does_not_come_back(rig, photos):
    path = put(photos / "Zarquon.jpg", tagged(9))
    reached, purged = threading.Event(), threading.Event()
    rig.before_encode = lambda: (reached.set(), purged.wait())
    with rig.watching(photos, until=None):
        reached.wait()
        path.unlink()
        check = purge(rig.library)
        purged.set()
        eventually(lambda: rig.progress().state == "idle")
    assert check.passed
    assert query(rig.library, "SELECT id FROM contents UNION SELECT id FROM pictures") == []


@pytest.mark.parametrize("how", ["offline", "no longer watched", "excluded"])
def test_a_photo_that_is_only_out_of_sight_stays_in_its_albums(rig, photos, secret, how):
    if how == "offline":
        photos.rename(photos.with_name("unplugged"))
    elif how == "excluded":
        rig.library.configure(exclusions=["Hidden*"])
    else:
        rig.library.remove_folder(photos)
    assert purge(rig.library).passed
    album = rig.library.albums["Trip"]
    assert (album.files if how == "offline" else album.missing) == (secret,)
    assert (secret in rig.searchable()) == (how == "offline")


def test_what_format_1_left_in_its_pages_is_erased(tmp_path):
    folder = tmp_path / "old"
    folder.mkdir()
    shutil.copy(Path(__file__).parents[1] / "store/format-1.sqlite", folder / "library.sqlite")
    with closing(database.open_file(folder, apsw.SQLITE_OPEN_READWRITE)) as db:
        db.execute("INSERT INTO settings VALUES ('x', ?)", ("Zarquon" * 900,))
        db.execute("DELETE FROM settings WHERE name = 'x'")
    with Library(folder) as library, closing(database.connect(folder)) as db:
        path = next(it.path for it in library.search() if it.path.stem == "rocket")
        wanted = traces(library, path) | {"freed": [b"Zarquon"]}
        del wanted["place"], wanted["camera"]  # others share them
        with database.transaction(db):
            tree.remove_file(db, str(path))
        assert purge(library).passed
        assert left(wanted, folder) == set()
        assert reports.count_files(db).indexed == 5


def test_it_says_so_if_a_reader_is_in_the_way(rig, secret, monkeypatch):
    monkeypatch.setattr(purging, "READER_SECONDS", 0.01)
    wanted = traces(rig.library, secret)
    secret.unlink()
    with closing(database.connect(rig.library.folder)) as reader, database.snapshot(reader):
        database.change_count(reader)
        check = purge(rig.library)
    assert not check.passed and "Another program is reading" in check.detail
    assert purge(rig.library).passed
    assert left(wanted, rig.library.folder) == set()


def test_it_says_so_if_the_disk_is_full(rig, secret, monkeypatch):
    def full(db, library):
        raise apsw.FullError

    monkeypatch.setattr(purging, "_empty_log", full)
    check = purge(rig.library)
    assert not check.passed and "Not everything is erased. The disk" in check.detail


def test_it_says_so_if_a_changed_file_cannot_be_read(rig, secret, monkeypatch):
    def unreadable(path):
        raise OSError(errno.EIO, "Input/output error")

    put(secret, picture(9))
    monkeypatch.setattr(purge_module, "read_file", unreadable)
    check = purge(rig.library)
    assert not check.passed and "Zarquon.jpg has changed" in check.detail
