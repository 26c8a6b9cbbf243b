import json
import shutil
import sys
from datetime import date, timedelta

import pytest
from PIL import Image

from lare_desktop.api import Library
from lare_desktop.library.doctor import examine, salvage_into
from lare_desktop.store import expiry
from lare_desktop.store.albums import files
from tests.cli.test_commands import lare  # noqa: F401
from tests.indexing.harness import picture, put

# ruff: noqa: F811 (the fixture imported above)


def tagged(seed, orientation=1, taken="2019:06:01 12:00:00"):
    exif = Image.Exif()
    exif[0x0112] = orientation
    if taken:
        exif.get_ifd(0x8769)[0x9003] = taken
    return picture(seed, exif=exif)


@pytest.fixture
def chosen(rig, photos):
    path = put(photos / "a.jpg", tagged(1))
    put(photos / "b.jpg", 2)
    rig.index(photos, quick=True)
    rig.library.albums.add("Trip", [path])
    return path


def held(rig):
    """After indexing. The filter is asked first, since asking for the album follows it too."""
    rig.index(quick=True)
    found = [path for it in rig.library.search("album:trip") for path in it.files]
    album = rig.library.albums["Trip"]
    assert set(album.files) <= set(found) and bool(found) == bool(album.files)
    return list(album.files)


def test_an_item_follows_its_photo_though_every_anchor_changes(rig, photos, chosen):
    moved = chosen.rename(photos / "moved.jpg")
    rig.index(quick=True)
    put(moved, tagged(1, orientation=6))
    rig.index(quick=True)
    moved.unlink()
    retagged = put(photos / "new/name.jpg", tagged(1, orientation=6, taken="2001:01:01 01:01:01"))
    assert held(rig) == [retagged]
    photos.rename(photos.with_name("unplugged"))
    assert held(rig) == [retagged]


def test_an_edit_is_followed_and_not_the_backup_that_keeps_the_old_pixels(rig, photos, chosen):
    put(photos / "0 backup/a.jpg", chosen.read_bytes())
    assert held(rig) == [chosen]
    put(chosen, tagged(1, orientation=6))
    assert held(rig) == [chosen]


def test_two_photos_that_swap_names_are_told_apart(rig, photos, chosen):
    chosen.rename(photos / "x")
    (photos / "b.jpg").rename(chosen)
    (photos / "x").rename(photos / "b.jpg")
    assert held(rig) == [photos / "b.jpg"]


@pytest.mark.parametrize("taken", ["2024:01:01 08:00:00", None])
def test_another_photo_under_its_name_does_not_take_its_place(rig, photos, chosen, taken):
    original = chosen.read_bytes()
    if not taken:  # then only its having gone tells the two apart
        chosen.unlink()
        rig.index(quick=True)
    put(chosen, tagged(3, taken=taken))
    assert held(rig) == []
    restored = put(photos / "restored.jpg", original)
    assert held(rig) == [restored]


def test_expiry_a_switch_and_a_salvage_lose_nothing(rig, chosen, tmp_path, monkeypatch):
    original = chosen.read_bytes()
    chosen.unlink()
    monkeypatch.setattr(expiry, "GRACE_DAYS", -1)
    rig.library.configure(method="global")
    assert (held(rig), rig.library.albums["Trip"].missing) == ([], (chosen,))
    put(chosen, original)
    assert held(rig) == [chosen]
    salvage_into(rig.library.folder, tmp_path / "new")
    with Library(tmp_path / "new") as new:
        assert new.photo(chosen).albums == ("Trip",)


@pytest.mark.parametrize("damage", [b"", b'{"albums": [{"na\0\0', None])
def test_doctor_restores_albums_from_a_backup(lare, rig, chosen, damage):
    file = rig.library.folder / "albums/albums.json"
    file.unlink() if damage is None else file.write_bytes(damage)
    assert "lare doctor" in lare("albums", "add", "Other", chosen, status=1).stderr
    rig.index(quick=True)
    assert [it.subject for it in examine(rig.library.folder) if not it.passed] == ["albums"]
    assert held(rig) == [chosen]


def test_a_few_private_backups_are_kept_and_one_undoes_a_deletion(rig, chosen, monkeypatch):
    class Later(date):
        @classmethod
        def today(cls):
            return date.today() + timedelta(days=day)

    monkeypatch.setattr(files, "date", Later)
    for day in range(9):
        rig.library.albums.save_search("Day", str(day))
    rig.library.albums.delete("trip")
    folder = rig.library.folder / "albums"
    assert len(list(folder.glob("backup-*"))) == files.DAILY_BACKUPS
    if sys.platform != "win32":
        assert [it for it in (folder, *folder.iterdir()) if it.stat().st_mode & 0o077] == []
    rig.library.albums.load(folder / "before-last-change.json")
    assert (held(rig), rig.library.albums.searches()) == ([chosen], {"Day": "8"})


def test_albums_and_favourites_are_filters(rig, photos, chosen):
    def found(query):
        return [it.path.name for it in rig.library.search(query)]

    rig.library.albums.rename("Trip", 'Kyōto "19"')
    assert (found("album:kyoto 19"), found("is:favourite")) == (["a.jpg"], [])
    rig.library.albums.add("Favourites", [photos / "b.jpg"])
    assert (found("is:favourite"), found("-is:favourite")) == (["b.jpg"], ["a.jpg"])


def test_the_commands_add_rename_remove_and_delete(lare, photos, chosen):
    def listed():
        lines = lare("albums", "list", "--json").stdout.splitlines()
        return {it["name"]: len(it["files"]) for it in map(json.loads, lines)}

    assert "Added 1 photo" in lare("albums", "add", "TRIP", chosen, photos / "b.jpg").stdout
    lare("albums", "add", "favourites", chosen)
    lare("albums", "add", "Other", chosen, photos / "unknown.jpg", status=1)
    lare("albums", "rename", "trip", "Kyōto '19")
    assert listed() == {"Favourites": 1, "Kyōto '19": 2}
    assert json.loads(lare("show", chosen, "--json").stdout)["albums"] == list(listed())
    lare("albums", "remove", "Favourites", chosen)
    for wrong in (
        ("delete", "Favourites"),
        ("delete", "Trip"),
        ("rename", "Kyōto '19", "favourites"),
        ("add", " ", chosen),
        ("add", "a\nb", chosen),
    ):
        lare("albums", *wrong, status=2)
    lare("albums", "delete", "kyōto '19")
    assert listed() == {"Favourites": 0}


def test_an_export_overwrites_nothing_and_names_what_it_leaves_out(lare, rig, photos, chosen):
    namesake, out = put(photos / "more/a.jpg", 3), photos.with_name("out")
    rig.index(quick=True)
    lare("albums", "add", "Trip", namesake, photos / "b.jpg")
    put(out / "a.jpg", b"mine")
    (photos / "b.jpg").unlink()
    assert "b.jpg" in lare("albums", "export", "Trip", out, status=1).stderr
    assert {it.name: it.read_bytes() for it in out.iterdir()} == {
        "a.jpg": b"mine",
        "a (2).jpg": chosen.read_bytes(),
        "a (3).jpg": namesake.read_bytes(),
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_dump_loads_into_another_library(lare, rig, photos, chosen, tmp_path, encoding):
    rig.library.albums.save_search("Cats", "cat taken:2019")
    (tmp_path / "dump.json").write_text(lare("albums", "dump").stdout, encoding)
    lare("albums", "dump", tmp_path / "dump.json", status=1)  # it exists
    elsewhere = shutil.copytree(photos, photos.with_name("elsewhere"))
    with Library(tmp_path / "other") as other:
        other.configure(model=rig.library.settings().model, device="cpu")
        other.albums.save_search("cats", "tabby")
        for _ in range(2):
            other.albums.load(tmp_path / "dump.json")
        rig.index(elsewhere, quick=True, library=other)
        assert other.photo(elsewhere / "a.jpg").albums == ("Trip",)
        assert other.albums["Trip"].files == (elsewhere / "a.jpg",)
        assert other.albums.searches() == {"cats": "tabby", "Cats (2)": "cat taken:2019"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "line 1"),
        ("[]", "must be an object"),
        ("{}", '"albums" of the file'),
        ('{"format": 2}', "newer release"),
        ('{"albums": [{"name": "", "items": []}]}', "cannot be a name"),
        ('{"albums": [{"name": "A", "items": [{"path": 1}]}]}', '"path" of an item of A'),
        ('{"albums": [{"name": "A", "items": [{"path": "a", "pixel_hash": "x"}]}]}', "hash"),
    ],
)
def test_a_bad_dump_is_refused_with_its_cause(lare, tmp_path, text, cause):
    (tmp_path / "dump.json").write_text(text)
    assert cause in lare("albums", "load", tmp_path / "dump.json", status=2).stderr
    assert not (tmp_path / "library/albums").exists()
