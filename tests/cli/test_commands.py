import json
import os
import signal
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from lare_desktop import __version__
from lare_desktop.api import Library
from lare_desktop.cli.main import app
from lare_desktop.cli.output import duration
from lare_desktop.core import logs
from lare_desktop.core.errors import ModelError
from lare_desktop.core.text import printable
from tests.indexing.conftest import photos, rig  # noqa: F401
from tests.indexing.harness import eventually, put, query, searchable, snapshot
from tests.tiny_models import TINY_CLIP, write_model

# ruff: noqa: F811 (the fixtures imported above)

LARE = [sys.executable, "-c", "from lare_desktop.cli.main import main; main()"]


@pytest.fixture
def lare(tmp_path):
    def run(*arguments, status=0):
        everything = ["--library", tmp_path.resolve() / "library", *arguments]
        result = CliRunner().invoke(app, list(map(str, everything)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def indexed(rig, photos):
    put(photos / "a.jpg", 1)
    put(photos / "copy/[bold]a.jpg", 1)
    put(photos / "b.jpg", 2)
    put(photos / "broken.jpg", b"broken")
    put(photos / "film.mov", b"film")
    rig.index(photos)


def test_index_prints_its_run_and_remembers_the_model_and_method(lare, photos, tiny_model):
    put(photos / "a.jpg", 1)
    put(photos / "broken.jpg", b"broken")
    run = json.loads(
        lare("index", photos, "--model", tiny_model, "--method", "paper", "--json").stdout
    )
    assert run.pop("seconds") > 0
    assert run == {"encoded": 1, "unchanged": 0, "moved": 0, "removed": 0, "failed": 1}
    again = lare("index").stdout
    assert "1 unchanged" in again
    assert f"Failed: {photos / 'broken.jpg'}" in again
    status = json.loads(lare("status", "--json").stdout)
    assert (status["model"], status["method"]) == (tiny_model, "paper")


def test_indexing_no_folder_downloads_nothing(lare):
    result = lare("index", "--json")
    assert (json.loads(result.stdout)["encoded"], "No folder" in result.stderr) == (0, True)


def test_a_model_from_a_folder_can_be_added_switched_to_and_removed(
    lare, rig, indexed, tiny_model, tmp_path
):
    source = write_model(tmp_path / "source", TINY_CLIP, seed=5)
    before = snapshot(rig.library)
    lare("models", "add", "second", source)
    try:
        lare("models", "use", "second")
        listed = map(json.loads, lare("models", "list", "--json").stdout.splitlines())
        assert [(it["id"], it["installed"]) for it in listed if it["chosen"]] == [("second", True)]
        assert snapshot(rig.library) == before
        assert (rig.index().encoded, rig.library.status().model) == (2, "second")
        assert snapshot(rig.library) != before
    finally:
        lare("models", "remove", "second", "--force")
    assert "second" not in lare("models", "list").stdout
    lare("models", "use", tiny_model)
    assert (rig.index().encoded, snapshot(rig.library)) == (0, before)


def test_status_counts_files(lare, photos, indexed):
    status = json.loads(lare("status", "--json").stdout)
    counts = [
        status[key] for key in ("files", "indexed", "pending", "failed", "offline", "unrefined")
    ]
    assert counts == [4, 3, 0, 1, 0, 0]
    assert status["vector_bytes"] > 0
    assert status["folders"] == [
        {"path": str(photos), "online": True, "files": 4, "watched": True, "absent": []}
    ]
    assert [failure["path"] for failure in status["failures"]] == [str(photos / "broken.jpg")]
    assert "1 video" in lare("status").stdout


def test_show_gives_size_tags_and_crops(lare, photos, indexed, monkeypatch):
    monkeypatch.chdir(photos)
    shown = json.loads(lare("show", "a.jpg", "--json").stdout)
    assert (shown["path"], shown["width"], shown["height"]) == (str(photos / "a.jpg"), 64, 48)
    assert [shown[key] for key in ("taken", "camera", "latitude", "longitude", "place")] == [
        None
    ] * 5
    assert {len(box) for box in shown["regions"]} == {4}
    assert "64 x 48" in lare("show", "a.jpg").stdout
    assert "not indexed" in lare("show", "broken.jpg", status=1).stderr
    assert "not in the library" in lare("show", "absent.jpg", status=1).stderr


def test_duplicates_are_listed_with_their_names_as_typed(lare, photos, indexed):
    copies = [str(photos / "a.jpg"), str(photos / "copy/[bold]a.jpg")]
    assert lare("duplicates").stdout.splitlines()[:2] == copies
    assert json.loads(lare("duplicates", "--json").stdout) == {"files": copies}


def test_folders_can_be_relocated_excluded_and_removed(lare, rig, photos, indexed):
    new = photos.rename(photos.with_name("new"))
    lare("folders", "relocate", photos, new)
    lare("folders", "exclude", "copy", "*.gif")
    lare("folders", "include", "*.gif")
    lare("folders", "include", "*.gif", status=2)
    assert json.loads(lare("folders", "list", "--json").stdout) == {
        "folders": [{"path": str(new), "online": True, "files": 4, "watched": True, "absent": []}],
        "exclusions": ["copy"],
    }
    assert "forgets 2 indexed photos" in lare("folders", "remove", new).stdout
    assert "No folder" in lare("folders", "list").stdout
    lare("folders", "add", new)
    assert (rig.index().encoded, rig.names()) == (0, ["a.jpg", "b.jpg"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["serach"], "lare search"),
        (["index", "absent"], "does not exist"),
        (["index", ".", "--method", "fast"], "Choose from"),
        (["index", ".", "--model", "nope"], "no model called"),
        ([".", "absent"], "does not exist"),
        (["folders", "remove", "."], "not a watched folder"),
    ],
)
def test_wrong_usage_is_one_line_and_status_2(lare, arguments, message):
    result = lare(*arguments, status=2)
    assert (result.stdout, len(result.stderr.splitlines())) == ("", 1)
    assert message in result.stderr


def test_folders_with_no_command_open_the_window(lare, photos, monkeypatch):
    calls = []
    monkeypatch.setattr("lare_desktop.gui.app.run", lambda *a, **k: calls.append((*a, k)) or 0)
    lare(photos)
    lare("--tray")
    library = photos.with_name("library")
    assert calls == [(library, [photos], {"hidden": False}), (library, [], {"hidden": True})]


def test_a_switch_says_how_long_it_will_take(lare, indexed, tiny_model):
    assert "takes about" in lare("models", "use", tiny_model, "--method", "global").stderr
    assert "switching to" in lare("status").stdout
    assert "needs" in lare("models", "remove", tiny_model, status=1).stderr


def test_a_model_that_cannot_be_had_changes_no_setting(lare, rig, indexed, tiny_model, monkeypatch):
    def offline(model, report):
        raise ModelError("No network.")

    monkeypatch.setattr("lare_desktop.models.install.install", offline)
    assert "No network." in lare("index", "--model", "siglip-so400m", status=1).stderr
    assert rig.library.settings().model == tiny_model


def test_pause_and_resume_are_remembered(lare, rig):
    lare("pause")
    assert rig.library.settings().paused
    assert "Paused" in lare("status").stdout
    lare("resume")
    assert not rig.library.settings().paused


def test_doctor_rebuilds_caches_and_purges(lare, rig, photos, indexed):
    deleted = rig.library.photo(photos / "b.jpg").picture
    (photos / "b.jpg").unlink()
    rig.index()
    garbled = put(rig.library.folder / "cache/search-1/garbled.blocks", b"?")
    checks = [json.loads(line) for line in lare("doctor", "--json").stdout.splitlines()]
    assert {"library", "model", "device", "decoders", "caches"} <= {c["subject"] for c in checks}
    assert not garbled.exists()
    assert rig.library.thumbnail(deleted)
    lare("doctor", "--purge")
    assert rig.library.thumbnail(deleted) is None


def test_doctor_reports_damage_and_salvages(lare, rig, indexed, tmp_path):
    query(rig.library, "PRAGMA wal_checkpoint(TRUNCATE)")
    rig.library.close()
    file = rig.library.folder / "library.sqlite"
    os.truncate(file, file.stat().st_size - 4096)
    assert "damaged" in lare("status", status=1).stderr
    assert "FAULT" in lare("doctor", status=1).stdout
    lare("doctor", "--salvage", tmp_path / "new")
    with Library(tmp_path / "new") as new:
        rig.index(library=new)
        assert new.status().indexed == 3


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_watch_indexes_what_is_dropped_in_and_stops_cleanly(rig, photos):
    command = [*LARE, "--library", rig.library.folder]
    with subprocess.Popen([*command, "watch", photos], stderr=subprocess.DEVNULL) as watching:
        try:
            eventually(lambda: rig.library.progress().state == "idle")
            path = put(photos / "\udcff\n.jpg", 1)
            eventually(lambda: path in searchable(rig.library))
            shown = subprocess.run([*command, "show", path, "--json"], capture_output=True)
            assert json.loads(shown.stdout)["path"] == str(path)
        finally:
            watching.send_signal(signal.SIGTERM)
    assert (watching.returncode, rig.library.progress().state) == (0, "stopped")


def test_the_version_and_shell_completion_are_offered(lare):
    assert lare("--version").stdout == f"lare {__version__}\n"
    typed = {"_LARE_COMPLETE": "complete_bash", "COMP_WORDS": "lare folders re", "COMP_CWORD": "2"}
    offered = subprocess.run(LARE, env=os.environ | typed, capture_output=True, text=True)
    assert offered.stdout.split() == ["remove", "relocate"]


def test_starting_the_command_imports_nothing_heavy():
    code = "import sys, lare_desktop.cli.main, lare_desktop.api; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, check=True, text=True
    )
    heavy = {"rich", "scipy", "watchdog", "psutil", "PIL", "torch", "PySide6", "sqlite3"}
    assert not heavy & set(loaded.stdout.split())


def test_a_file_name_cannot_steer_the_terminal():
    assert printable("🐈 a\nb\x1b[2J\udcff.jpg") == "🐈 a\\nb\\x1b[2J\\udcff.jpg"


def test_durations_are_rounded_as_people_say_them():
    assert list(map(duration, (0.2, 61, 600, 7200))) == [
        "1 second",
        "61 seconds",
        "10 minutes",
        "2 hours",
    ]


def test_logs_rotate(tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "LOG_BYTES", 100)
    handler = logs.log_to_file(tmp_path, "test")
    for _ in range(20):
        logs.logging.getLogger("lare_desktop.test").info("a line about \udcff.jpg")
    logs.logging.getLogger().removeHandler(handler)
    handler.close()
    assert len(list(logs.log_folder(tmp_path).iterdir())) == 3
