"""Choosing where the image tower runs."""

import ctypes
import os
import platform
import sys

from lare_desktop.core.errors import ModelError

DEVICES = ("auto", "cpu", "cuda", "mps")
_MOST_WORKERS = 16  # each holds a decoded photo, and more only wait for the interpreter lock


def worker_count() -> int:
    """A thread for each core that we may use. On a GPU, their images are batched."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_WORKERS)


def choose_device(wanted: str) -> str:
    if wanted == "auto":
        return next(device for device in ("cuda", "mps", "cpu") if _is_available(device))
    if not _is_available(wanted):
        raise ModelError(f"This machine has no usable {wanted} device. Use --device auto or cpu.")
    return wanted


def _is_available(device: str) -> bool:
    if device == "cpu":
        return True
    if not _has_driver(device):  # spares machines with no GPU the seconds that torch takes to load
        return False
    import torch

    return bool(torch.cuda.is_available() if device == "cuda" else torch.mps.is_available())


def _has_driver(device: str) -> bool:
    if device == "mps":
        return sys.platform == "darwin" and platform.machine() == "arm64"
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    return True
