import errno
import io
import random
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from lare_desktop.core.errors import PhotoError
from lare_desktop.photos.decode import decode
from tests.photos.samples import dng, encode, noise, png_chunk, psd, tiff

PICTURE = noise((96, 64))
FRAMES = {"save_all": True, "append_images": [noise((64, 96)).resize((96, 64))]}
FILES = {
    **{kind: encode(PICTURE, kind) for kind in ["JPEG", "PNG", "BMP", "TIFF", "JXL", "GIF"]},
    **{f"{kind} frames": encode(PICTURE, kind, **FRAMES) for kind in ["PNG", "GIF", "TIFF"]},
    **{kind: encode(PICTURE.reduce(2), kind) for kind in ["WEBP", "AVIF", "HEIF"]},
    "cut JPEG": encode(PICTURE)[:2500],
    "LZW TIFF": encode(PICTURE, "TIFF", compression="tiff_lzw"),
    "BigTIFF": tiff(np.asarray(PICTURE), bigtiff=True, byteorder=">", rowsperstrip=8),
    "PSD": psd(np.asarray(PICTURE), packed=True),
    "DNG": dng(sensor=(120, 80)),
}


class BadSpot(io.BytesIO):
    """Fails once, at the first read that reaches the spot, as a loose cable does."""

    def __init__(self, data, spot, is_silent):
        super().__init__(data)
        self.spot, self.is_silent, self.has_failed = spot, is_silent, False

    def read(self, size=-1):
        start, data = self.tell(), super().read(size)
        if self.has_failed or not start <= self.spot < start + len(data):
            return data
        self.has_failed = True
        if self.is_silent:
            return data[: self.spot - start]
        raise OSError(errno.EIO, "Input/output error")


@pytest.mark.parametrize("kind", FILES)
def test_a_read_error_is_never_taken_for_damage(kind, monkeypatch):
    data, chance, failures = FILES[kind], random.Random(kind), 0
    sound = decode(data, 32).pixel_hash()
    for attempt in range(24):
        spot = chance.randrange(len(data) if attempt % 3 else 200)
        file = BadSpot(data, spot, is_silent=attempt % 2)
        with monkeypatch.context() as patch:
            patch.setattr(Path, "open", lambda *_, file=file: file)
            try:
                assert decode(Path("photo"), 32).pixel_hash() == sound
                assert not file.has_failed
            except PhotoError as error:
                assert error.__cause__.errno == errno.EIO
                failures += 1
    assert failures >= 12


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", FILES)
def test_damage_is_never_taken_for_a_read_error(kind, tmp_path):
    path, chance = tmp_path / "photo", random.Random(kind)
    for attempt in range(12):
        spot = chance.randrange(len(FILES[kind]) if attempt % 2 else 160)
        rest = b"\xff" * 8 + FILES[kind][spot + 8 :] if attempt % 4 < 2 else b""
        path.write_bytes(FILES[kind][:spot] + rest)
        try:
            assert decode(path, 32).pixel_hash() == decode(path.read_bytes(), 32).pixel_hash()
        except PhotoError as error:
            assert not getattr(error.__cause__, "errno", None)


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's record of peak memory")
def test_a_gigabyte_of_zeros_is_not_read_into_memory(tmp_path):
    starts = [b"", b"\xff\xd8\xff\xd0", b"\x89PNG\r\n\x1a\n", b"GIF89a\1\0\1\0", b"RIFF....WEBP"]
    for number, start in enumerate(starts):
        with (tmp_path / f"{number}.jpg").open("wb") as file:
            file.write(start)
            file.truncate(2**30)
    script = """
import sys
from pathlib import Path
from lare_desktop.photos.decode import PhotoError, decode
for path in sorted(Path(sys.argv[1]).iterdir()):
    try:
        decode(path, 320)
    except PhotoError as error:
        print(error)
print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""
    output = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)
    *reasons, peak_kilobytes = output.splitlines()
    assert len(reasons) == len(starts)
    assert reasons[0].startswith("not a photo")
    assert int(peak_kilobytes) < 200_000


def test_an_endless_strip_is_refused_by_its_header():
    header = png_chunk(b"IHDR", struct.pack(">II", 600, 600_000) + FILES["PNG"][24:29])
    with pytest.raises(PhotoError, match="a side may have 100,000 pixels"):
        decode(FILES["PNG"][:8] + header + FILES["PNG"][33:], 320)
