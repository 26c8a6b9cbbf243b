"""Starting at login: an XDG autostart entry, a macOS launch agent, or Windows' Run key."""

import os
import plistlib
import re
import subprocess
import sys
from pathlib import Path

import platformdirs
from PySide6.QtCore import QSettings

from lare_desktop.core.paths import own_command

_RUN_KEY = r"HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Run"
_NAME = "lare"


def is_enabled() -> bool:
    if sys.platform == "win32":
        return _run_key().contains(_NAME)
    return _entry_file().exists()


def enable(library: Path) -> None:
    command = [*_program(), "--library", str(library), "--tray"]
    if sys.platform == "win32":
        _run_key().setValue(_NAME, subprocess.list2cmdline(command))
        return
    if sys.platform == "darwin":
        entry = plistlib.dumps({"Label": _NAME, "ProgramArguments": command, "RunAtLoad": True})
    else:
        line = " ".join(map(_exec_argument, command))
        entry = os.fsencode(
            f"[Desktop Entry]\nType=Application\nName=LARE\nIcon={_NAME}\nExec={line}\n"
        )
    _entry_file().parent.mkdir(parents=True, exist_ok=True)
    _entry_file().write_bytes(entry)


def disable() -> None:
    if sys.platform == "win32":
        _run_key().remove(_NAME)
    else:
        _entry_file().unlink(missing_ok=True)


def _program() -> list[str]:
    program, *arguments = own_command()
    if sys.platform == "win32" and arguments:
        program = str(Path(program).with_name("pythonw.exe"))  # opens no console
    return [program, *arguments]


def _entry_file() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library" / "LaunchAgents" / f"{_NAME}.plist"
    return platformdirs.user_config_path("autostart") / f"{_NAME}.desktop"


def _run_key() -> QSettings:
    return QSettings(_RUN_KEY, QSettings.Format.NativeFormat)


def _exec_argument(argument: str) -> str:
    """Desktop entries escape twice: once for the command line, once for the file."""
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", argument)
    return '"' + quoted.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%") + '"'
