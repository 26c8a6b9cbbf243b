"""The reader for BMP."""

from typing import BinaryIO

from PIL.BmpImagePlugin import BmpImageFile

from lare_desktop.photos.formats.common import read_whole
from lare_desktop.photos.formats.stored import Stored
from lare_desktop.photos.memory import Request


def read(file: BinaryIO, request: Request) -> Stored:
    return read_whole(BmpImageFile(file), "bmp", request, bytes_per_pixel=4)
