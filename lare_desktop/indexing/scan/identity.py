"""What the system can tell of which directory stands at a path, and on which drive."""

import ctypes
import functools
import os
import struct
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lare_desktop.indexing.scan import drives
from lare_desktop.store.records import Identity, as_int64

# From <linux/stat.h>. Python's `os` has no statx, which alone gives a birth time on Linux.
_AT_FDCWD, _STATX_BTIME, _STATX_MNT_ID_UNIQUE, _STATX_ATTR_MOUNT_ROOT = -100, 0x800, 0x4000, 0x2000
_STATX = struct.Struct("=I4xQ64xqI52xQ104x")  # mask, attributes, btime, mnt_id
_UUIDS = "/dev/disk/by-uuid"


class Sighting(NamedTuple):
    identity: Identity  # without its volume
    is_mount: bool


def sight(path: str) -> Sighting:
    """Call it through `drives.ask`, as `volume_of` too."""
    info = os.stat(path)
    born_ns, mounting, is_mount = _more_than_stat(path, info)
    is_mount = is_mount or info.st_dev != os.stat(os.path.dirname(path)).st_dev
    return Sighting(Identity(f"{info.st_dev}:{info.st_ino}", born_ns, mounting), is_mount)


def identity_of(path: str) -> Identity | None:
    """Without its volume, so a sleeping drive is not woken. None if nothing answers there."""
    try:
        return drives.ask(path, lambda: sight(path)).identity
    except OSError:
        return None


def volume_of(path: str) -> str:
    """The file system's own serial number or UUID. Empty if it has none that we can read."""
    device = os.stat(path).st_dev
    if sys.platform == "win32":
        return f"{device:x}" if device else ""
    fsid = os.statvfs(path).f_fsid
    if fsid and fsid & 0xFFFFFFFF != device:  # FAT, XFS and macOS only repeat the device number
        return f"{fsid:x}"
    with suppress(OSError), os.scandir(_UUIDS) as uuids:
        return next((it.name for it in uuids if it.stat().st_rdev == device), "")
    return ""


def _more_than_stat(path: str, info: os.stat_result) -> tuple[int, str, bool]:
    """The birth time, the mounting, and whether it is a mount's root, as far as they are known."""
    if sys.platform != "linux":
        created = info.st_ctime if sys.platform == "win32" else 0
        return as_int64(int(getattr(info, "st_birthtime", created) * 1e9)), "", False
    answer = ctypes.create_string_buffer(_STATX.size)
    wanted = _STATX_BTIME | _STATX_MNT_ID_UNIQUE
    if _libc().statx(_AT_FDCWD, os.fsencode(path), 0, wanted, answer):
        return 0, "", False
    given, attributes, seconds, nanoseconds, mount = _STATX.unpack(answer)
    return (
        as_int64(seconds * 10**9 + nanoseconds) if given & _STATX_BTIME else 0,
        f"{_boot()}:{mount}" if given & _STATX_MNT_ID_UNIQUE else "",
        bool(attributes & _STATX_ATTR_MOUNT_ROOT),
    )


@functools.cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None)


@functools.cache
def _boot() -> str:
    """Mounts are numbered anew after each boot."""
    return Path("/proc/sys/kernel/random/boot_id").read_text()[:8]
