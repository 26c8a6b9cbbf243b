import configparser
import os
import plistlib
import sys
from pathlib import Path

import pytest

from lare_desktop.core.errors import LareError
from lare_desktop.gui import display
from lare_desktop.gui.desktop import autostart, handover, system_libraries

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about Linux desktops")


@linux_only
@pytest.mark.parametrize("name", [b"<b>a#1%41?.jpg", b"caf\xe9\n.JPG", "🐈 'x'.jpg".encode()])
def test_any_name_survives_being_a_url(name):
    path = Path("/photos", os.fsdecode(name))
    assert handover.path_of(handover.url_of(path)) == path


def test_any_name_can_be_shown_on_one_line():
    assert display.file_name("/photos/caf\udce9\n<b>🐈.jpg") == "caf\\udce9\\n<b>🐈.jpg"


@linux_only
def test_a_missing_x11_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(system_libraries, "_loads", lambda name: "xcb-cursor" not in name)
    with pytest.raises(LareError, match=r"apt install libxcb-cursor0`.*install xcb-util-cursor`"):
        system_libraries.check_system_libraries()
    monkeypatch.setenv("QT_QPA_PLATFORM", "wayland")
    system_libraries.check_system_libraries()


@linux_only
def test_having_no_display_is_an_error_and_not_an_abort(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(LareError, match="no display"):
        system_libraries.check_system_libraries()


@linux_only
def test_the_autostart_entry_quotes_the_library(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    assert not autostart.is_enabled()
    autostart.enable(Path('/a b/100% "$x"'))
    entry = configparser.RawConfigParser()
    entry.read(tmp_path / "autostart" / "lare.desktop")
    assert entry["Desktop Entry"]["Exec"].endswith(r'"/a b/100%% \\"\\$x\\"" "--tray"')
    autostart.disable()
    assert not autostart.is_enabled()


def test_macos_gets_a_launch_agent(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    autostart.enable(tmp_path / "a & b")
    agent = plistlib.loads((tmp_path / "Library/LaunchAgents/lare.plist").read_bytes())
    assert agent["ProgramArguments"][-3:] == ["--library", str(tmp_path / "a & b"), "--tray"]
