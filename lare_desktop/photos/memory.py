"""Keeps the memory of decoding bounded, however many threads decode."""

import io
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import BinaryIO

from lare_desktop.core.errors import PhotoError
from lare_desktop.core.formats import MAX_PIXELS, MAX_SIDE
from lare_desktop.photos.files import size_of

Size = tuple[int, int]  # width, height

TOO_LARGE = f"too large: photos must be under {MAX_PIXELS // 1_000_000} megapixels"

_MEGABYTE = 1_000_000


class Budget:
    """Bytes that threads borrow in turn. A request for more than there is gets them all."""

    def __init__(self, total: int, negligible: int = 0) -> None:
        self._total = self._free = total
        self._negligible = negligible
        self._returned = threading.Condition()
        self._next_in_line = threading.Lock()  # so that smaller requests cannot starve a large one

    @contextmanager
    def borrow(self, amount: int) -> Iterator[None]:
        if amount <= self._negligible:
            yield
            return
        amount = min(amount, self._total)
        with self._next_in_line, self._returned:
            self._returned.wait_for(lambda: self._free >= amount)
            self._free -= amount
        try:
            yield
        finally:
            with self._returned:
                self._free += amount
                self._returned.notify()


# Room for two 50-megapixel PNGs, which with the model keeps a worker near a gigabyte.
# A camera JPEG at reduced size is negligible, so it never waits behind a huge file.
_BUDGET = Budget(450 * _MEGABYTE, negligible=8 * _MEGABYTE)


class Request:
    """What one call of `decode` wants, and the memory that it holds until it returns."""

    def __init__(self, short_side: int | None, *, tags_only: bool = False) -> None:
        self.short_side = short_side
        self.tags_only = tags_only  # then no pixel is decoded
        self._file_bytes = 0
        self._held = ExitStack()

    def reserve_file(self, file: BinaryIO) -> None:
        """For a decoder that takes the file whole. Later claims include it."""
        if not isinstance(file, io.BytesIO):  # or it is in memory already
            self._file_bytes = size_of(file)
            self.reserve((0, 0), 0)

    def reserve(self, size: Size, bytes_per_pixel: float) -> None:
        """Waits until there is room to decode that many pixels. Replaces any earlier claim."""
        self.release()
        amount = self._file_bytes + int(size[0] * size[1] * bytes_per_pixel)
        self._held.enter_context(_BUDGET.borrow(amount))

    def release(self) -> None:
        self._held.close()


def check_pixel_limit(size: Size) -> None:
    width, height = size
    if width * height >= MAX_PIXELS:
        raise PhotoError(f"{TOO_LARGE}, and this one claims {width} x {height}")
    if max(size) > MAX_SIDE:
        raise PhotoError(
            f"too long: a side may have {MAX_SIDE:,} pixels, and this one claims {width} x {height}"
        )
