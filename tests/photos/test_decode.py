import io
import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import tifffile
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from PIL.ExifTags import Base

from lare_desktop.core.errors import LareError, PhotoError
from lare_desktop.photos.decode import decode
from lare_desktop.photos.formats.readers import check_decoders
from tests.photos.samples import (
    after_png_header,
    assert_shows_quarters,
    encode,
    exif,
    noise,
    png_chunk,
    quarters,
)

FORMATS = {
    "JPEG": "jpeg",
    "PNG": "png",
    "WEBP": "webp",
    "GIF": "gif",
    "BMP": "bmp",
    "TIFF": "tiff",
    "AVIF": "avif",
    "HEIF": "heic",
    "JXL": "jxl",
}
FILES = {kind: encode(quarters(), kind) for kind in FORMATS}


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_is_known_by_its_content(kind, tmp_path):
    path = tmp_path / "wrongly named.png"
    path.write_bytes(FILES[kind])
    photo = decode(path, None)
    assert (photo.metadata.format, photo.size) == (FORMATS[kind], (96, 64))
    assert_shows_quarters(photo)


@pytest.mark.parametrize("kind", FORMATS)
def test_reducing_keeps_the_short_side_and_reports_the_full_size(kind):
    photo = decode(FILES[kind], 15)
    assert photo.size == (24, 16)
    assert (photo.metadata.width, photo.metadata.height) == (96, 64)
    assert_shows_quarters(photo)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_photo_under_twice_the_side_is_not_resampled(kind):
    data = encode(noise((199, 199)), kind)
    assert np.array_equal(decode(data, 100).pixels(), np.asarray(Image.open(io.BytesIO(data))))


def test_reducing_in_strips_leaves_no_seams():
    image = noise((1501, 1403))
    photo = decode(encode(image, "BMP"), 200)
    assert np.array_equal(photo.pixels(), np.asarray(image.reduce(7)))


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"])
def test_every_orientation_comes_out_upright(kind, orientation):
    tags = exif({Base.Orientation: orientation})
    photo = decode(encode(quarters(orientation=orientation), kind, exif=tags), 32)
    assert (photo.metadata.width, photo.metadata.height, photo.size) == (96, 64, (48, 32))
    assert_shows_quarters(photo)


def heic_turned_by_exif_alone(image):
    data = encode(image, "HEIF", exif=exif({Base.Orientation: 1}))
    entry = struct.pack(">HHI", Base.Orientation, 3, 1)
    assert entry + b"\0\x01" in data
    return data.replace(entry + b"\0\x01", entry + b"\0\x06")


def test_a_heic_without_container_rotation_follows_its_exif():
    photo = decode(heic_turned_by_exif_alone(quarters((64, 96), orientation=6)), None)
    assert (photo.metadata.width, photo.metadata.height) == (64, 96)
    assert_shows_quarters(photo)


def test_a_heic_that_was_turned_already_ignores_its_stale_exif():
    assert_shows_quarters(decode(heic_turned_by_exif_alone(quarters((64, 96))), None))


def test_a_heic_thumbnail_is_used_only_if_large_enough():
    data = encode(quarters((600, 400)), "HEIF", thumbnails=[192])
    assert decode(data, 100).size == (192, 128)
    assert decode(data, 130).size == (200, 134)
    assert decode(data, 100).metadata.width == 600


def test_a_jpeg_recompressed_as_jpeg_xl_shows_as_the_jpeg_did(tmp_path):
    path = tmp_path / "a.jpg"
    path.write_bytes(encode(quarters(orientation=6), exif=exif({Base.Orientation: 6})))
    with Image.open(path) as jpeg:
        photo = decode(encode(jpeg, "JXL", lossless_jpeg=True), None)
    assert photo.metadata.format == "jxl"
    assert photo.pixel_hash() == decode(path, None).pixel_hash()


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP", "AVIF", "MPO", "TIFF", "HEIF"])
def test_of_several_frames_the_first_is_shown(kind):
    data = encode(quarters(), kind, save_all=True, append_images=[Image.new("RGB", (96, 64))])
    assert_shows_quarters(decode(data, None))


@pytest.mark.parametrize("bigtiff", [False, True])
def test_a_tiff_that_starts_with_its_thumbnail_shows_its_picture(bigtiff):
    output = io.BytesIO()
    with tifffile.TiffWriter(output, bigtiff=bigtiff) as writer:
        writer.write(np.zeros((8, 12, 3), np.uint8), subfiletype=1)
        writer.write(np.asarray(quarters()))
    photo = decode(output.getvalue(), None)
    assert (photo.metadata.format, photo.size) == ("tiff", (96, 64))


def test_a_panorama_keeps_its_detail_to_the_end():
    panorama = Image.new("RGB", (30_000, 700))
    panorama.paste("white", (29_800, 0, 30_000, 700))
    photo = decode(encode(panorama), 320)
    assert photo.size == (15_000, 350)
    assert photo.pixels()[:, -90:].min() > 240


@pytest.mark.parametrize(
    ("kind", "options"), [("JPEG", {}), ("JPEG", {"progressive": True}), ("PNG", {}), ("GIF", {})]
)
def test_a_truncated_file_shows_what_it_can(kind, options):
    data = encode(noise((32, 32)).resize((256, 256)), kind, **options)
    whole, cut = decode(data, None).pixels(), decode(data[: len(data) * 2 // 3], None).pixels()
    assert cut.shape == whole.shape
    assert np.abs(cut[:64].astype(int) - whole[:64]).mean() < 8


def test_a_damaged_heic_shows_its_thumbnail():
    data = encode(quarters((600, 400)), "HEIF", thumbnails=[192])
    photo = decode(overwrite(data, data.index(b"mdat") + 4, b"\xff" * 16), None)
    assert photo.size == (192, 128)
    assert_shows_quarters(photo)


def test_a_png_with_a_damaged_optional_chunk_is_shown():
    damaged = png_chunk(b"tEXt", b"Title\0x")[:-1] + b"?"
    assert_shows_quarters(decode(after_png_header(FILES["PNG"], damaged), None))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"\0" * 4096, "not a photo"),
        (b"<html>404</html>", "not a photo"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a photo"),
        (FILES["JPEG"][:100], "damaged"),
        (encode(noise((1200, 1200)))[:700], "nothing that can be shown"),
        (FILES["PNG"][:43], "nothing that can be shown"),
        (FILES["HEIF"][:200], "damaged"),
        (b"II*\0\x10\0\0\0CR\x02\0" + b"\0" * 100, "RAW file that is damaged"),
    ],
    ids=range(9),
)
def test_what_cannot_be_shown_has_a_reason(data, reason):
    with pytest.raises(PhotoError, match=reason):
        decode(data, 320)


def test_a_missing_file_has_a_reason_without_its_path(tmp_path):
    with pytest.raises(PhotoError, match=r"^cannot be read: No such file or directory$"):
        decode(tmp_path / "gone.jpg", 320)


def overwrite(data, start, patch):
    return data[:start] + patch + data[start + len(patch) :]


def claiming(kind, side):
    data = FILES[kind]
    if kind == "JPEG":
        return overwrite(data, data.index(b"\xff\xc0") + 5, struct.pack(">HH", side, side))
    if kind == "PNG":
        header = png_chunk(b"IHDR", struct.pack(">II", side, side) + data[24:29])
        return overwrite(data, 8, header)
    if kind == "GIF":
        return overwrite(data, 6, struct.pack("<HH", side, side))
    if kind == "BMP":
        return overwrite(data, 18, struct.pack("<II", side, side))
    if kind == "TIFF":
        return overwrite(overwrite(data, 18, struct.pack("<I", side)), 30, struct.pack("<I", side))
    if kind == "JXL":  # an 18-bit height, and a ratio of 1:1
        return b"\xff\x0a" + (2 << 1 | (side - 1) << 3 | 1 << 21).to_bytes(9, "little")
    return overwrite(data, data.index(b"ispe") + 8, struct.pack(">II", side, side))


@pytest.mark.parametrize("side", [22_361, 65_000])
@pytest.mark.parametrize("kind", sorted(FORMATS.keys() - {"WEBP"}))  # WebP cannot be that large
def test_a_file_past_the_pixel_limit_is_refused_by_its_header(kind, side):
    with pytest.raises(PhotoError, match="under 500 megapixels"):
        decode(claiming(kind, side), 320)


def test_a_200_megapixel_jpeg_is_read():
    photo = decode(encode(Image.new("L", (16_320, 12_240), 90)), 320)
    assert photo.metadata.width == 16_320
    assert 320 <= min(photo.size) < 640
    assert photo.pixels()[0, 0, 0] == 90


@pytest.mark.filterwarnings("ignore")
@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from(list(FORMATS)), st.floats(0, 1), st.binary(max_size=4), st.booleans())
def test_damage_gives_a_photo_or_a_one_line_reason(kind, where, patch, cut):
    start = int(where * len(FILES[kind]))
    data = FILES[kind][:start] if cut else overwrite(FILES[kind], start, patch)
    try:
        assert decode(data, 32).thumbnail().startswith(b"\xff\xd8")
    except PhotoError as error:
        assert len(str(error).splitlines()) == 1


def test_threads_get_their_own_pixels():
    files = list(FILES.values()) * 4
    with ThreadPoolExecutor(6) as pool:
        hashes = list(pool.map(lambda data: decode(data, 32).pixel_hash(), files))
    assert hashes == [decode(data, 32).pixel_hash() for data in files]


def test_a_jpeg_loads_no_other_decoder():
    script = (
        "import sys; from lare_desktop.photos.decode import decode;"
        "decode(sys.stdin.buffer.read(), 320);"
        "print({'rawpy', 'pillow_heif', 'pillow_jxl', 'PIL.AvifImagePlugin'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], input=FILES["JPEG"])
    assert output.strip() == b"set()"


def test_every_format_has_its_decoder(monkeypatch):
    assert check_decoders().startswith("JPEG, PNG")
    monkeypatch.setitem(sys.modules, "lare_desktop.photos.formats.heif", None)
    with pytest.raises(LareError, match="No decoder for HEIF"):
        check_decoders()
