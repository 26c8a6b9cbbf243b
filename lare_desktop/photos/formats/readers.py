"""Finds each format's reader: a module here with a `read`. Decoders load when first needed."""

import importlib
from typing import BinaryIO

from lare_desktop.core.errors import LareError, PhotoError
from lare_desktop.core.formats import NOT_A_PHOTO, PHOTO_FORMATS, Format
from lare_desktop.photos.formats.stored import Stored
from lare_desktop.photos.memory import Request


def read(file: BinaryIO, kind: Format | None, request: Request) -> Stored:
    file.seek(0)
    if kind:
        stored: Stored = importlib.import_module(f"{__package__}.{kind.reader}").read(file, request)
        return stored
    from lare_desktop.photos.formats import raw

    if rare := raw.read_if_known(file, request):  # LibRaw knows many rarer containers
        return rare
    raise PhotoError(NOT_A_PHOTO)


def check_decoders() -> str:
    """Loads every format's decoder and names them all. Raises LareError for a missing one."""
    for kind in PHOTO_FORMATS:
        try:
            importlib.import_module(f"{__package__}.{kind.reader}")
        except ImportError as error:
            raise LareError(f"No decoder for {kind.title}: {error}. Reinstall the app.") from error
    return ", ".join(kind.title for kind in PHOTO_FORMATS)
