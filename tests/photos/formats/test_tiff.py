import numpy as np
import pytest
from PIL import Image
from PIL.ExifTags import Base

from lare_desktop.photos.decode import decode
from lare_desktop.photos.formats import tiff as reader
from tests.photos.samples import assert_shows_quarters, noise, quarters, tiff

RGB = np.asarray(noise((40, 24))) / 255
GREY = RGB[..., :1]
COLOURS = {  # what is stored, and what it looks like
    "rgb": (RGB, RGB),
    "minisblack": (GREY, GREY),
    "miniswhite": (1 - GREY, GREY),
    "separated": (np.dstack([1 - RGB, 0 * GREY]), RGB),
}
OPACITY = np.broadcast_to(np.linspace(0, 1, 40)[:, None], GREY.shape)
STORAGE = [
    {},
    {"byteorder": ">", "compression": "lzw", "predictor": True, "rowsperstrip": 5},
    {"byteorder": ">", "bigtiff": True, "tile": (16, 16)},
]


def levels(values, kind):
    return (values if kind == "f4" else (values * np.iinfo(kind).max).round()).astype(kind)


@pytest.mark.parametrize("kind", ["u1", "u2", "u4", "f4"])
@pytest.mark.parametrize("alpha", [None, "unassalpha", "assocalpha", "unspecified"])
@pytest.mark.parametrize("photometric", COLOURS)
def test_every_layout_looks_right(photometric, alpha, kind):
    stored, shown = COLOURS[photometric]
    if alpha:
        stored = np.dstack([stored * OPACITY if alpha == "assocalpha" else stored, OPACITY])
    if alpha and alpha != "unspecified":
        shown = shown * OPACITY + 1 - OPACITY
    values, extra = levels(stored, kind), [alpha] if alpha else None
    layouts = {"contig": values, "separate": values.transpose(2, 0, 1)}
    for planes, array in (layouts if values.shape[2] > 1 else {None: values[..., 0]}).items():
        for storage in STORAGE:
            options = {"photometric": photometric, "planarconfig": planes, "extrasamples": extra}
            error = decode(tiff(array, **options, **storage), None).pixels() - shown * 255
            assert np.abs(error).max() < 3, (planes, storage)


def test_twelve_bits_and_a_palette_of_sixteen():
    twelve = tiff(np.full((8, 8), 2047, np.uint16), bitspersample=12)
    assert (decode(twelve, None).pixels() == 127).all()
    palette = np.zeros((3, 65536), np.uint16)
    palette[:, 300] = (65535, 0, 32896)
    indexed = tiff(np.full((8, 8), 300, np.uint16), photometric="palette", colormap=palette)
    assert (decode(indexed, None).pixels() == (255, 0, 128)).all()


@pytest.mark.parametrize("kind", ["u1", "u2"])
def test_lab(kind):
    lab = np.frombuffer(quarters().convert("LAB").tobytes(), np.uint8).reshape(64, 96, 3)
    values = lab.astype(kind) << (8 if kind == "u2" else 0)
    assert_shows_quarters(decode(tiff(values, photometric="cielab"), None))


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_big_endian_bigtiff_is_upright_and_has_its_tags(orientation):
    tags = [(Base.Orientation, "H", 1, orientation), (Base.Model, "s", 0, "One")]
    values = np.asarray(quarters(orientation=orientation))
    photo = decode(tiff(values, bigtiff=True, byteorder=">", extratags=tags), 32)
    assert (photo.metadata.width, photo.metadata.camera) == (96, "One")
    assert_shows_quarters(photo)


@pytest.mark.parametrize("kind", ["u1", "u2"])
@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA", "CMYK"])
def test_a_huge_file_has_the_hash_that_pillow_would_give(mode, kind, monkeypatch):
    shape = (67, 101, Image.getmodebands(mode))
    values = np.random.default_rng(0).integers(0, np.iinfo(kind).max, shape, kind).squeeze()
    photometric = {"L": "minisblack", "CMYK": "separated"}.get(mode, "rgb")
    turned = [(Base.Orientation, "H", 1, 6)]
    data = tiff(values, photometric=photometric, compression="zlib", extratags=turned)
    by_pillow = decode(data, 20).pixel_hash()
    monkeypatch.setattr(reader, "_LARGEST_HELD_WHOLE", 0)
    assert decode(data, 20).pixel_hash() == by_pillow
