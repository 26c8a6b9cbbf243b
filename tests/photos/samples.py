"""Generates photo files of every kind."""

import io
import struct
import zlib

import imagecodecs
import numpy as np
import pillow_heif
import pillow_jxl  # noqa: F401  (registers its format with Pillow)
import tifffile
from PIL import Image
from PIL.ExifTags import GPS, IFD, Base

pillow_heif.register_heif_opener()

QUARTERS = [(200, 40, 40), (40, 200, 40), (40, 40, 200), (200, 200, 200)]
# What a camera stores, for each EXIF orientation, to show an upright picture.
STORED_TURN = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def quarters(size=(96, 64), orientation=1):
    """Red, green, blue and grey, in reading order once upright."""
    image = Image.fromarray(np.array(QUARTERS, np.uint8).reshape(2, 2, 3))
    image = image.resize(size, Image.Resampling.NEAREST)
    return image.transpose(STORED_TURN[orientation]) if orientation > 1 else image


def assert_shows_quarters(photo, tolerance=12):
    pixels = photo.pixels()
    height, width, _ = pixels.shape
    found = [pixels[y * height // 4, x * width // 4] for y in (1, 3) for x in (1, 3)]
    np.testing.assert_allclose(np.array(found, int), QUARTERS, atol=tolerance)


def noise(size=(256, 256)):
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (*size[::-1], 3), np.uint8))


def encode(image, kind="JPEG", **options):
    output = io.BytesIO()
    image.save(output, kind, **options)
    return output.getvalue()


def exif(main=(), details=(), gps=()):
    tags = Image.Exif()
    tags.update(main)
    if details:
        tags[IFD.Exif] = dict(details)
    if gps:
        tags[IFD.GPSInfo] = dict(gps)
    return tags.tobytes()


CAMERA = {Base.Make: "Apple", Base.Model: "iPhone 7"}
TAKEN = {Base.DateTimeOriginal: "2019:06:01 10:22:05"}
POSITION = {
    GPS.GPSLatitudeRef: "S",
    GPS.GPSLatitude: (34.0, 30.0, 36.0),
    GPS.GPSLongitudeRef: "W",
    GPS.GPSLongitude: (58.0, 15.0, 0.0),
}


def assert_has_all_tags(tags):
    """Of `exif(CAMERA, TAKEN, POSITION)`."""
    position = getattr(tags, "position", None) or (tags.latitude, tags.longitude)
    assert (tags.camera, str(tags.taken)) == ("Apple iPhone 7", "2019-06-01 10:22:05")
    np.testing.assert_allclose(position, (-34.51, -58.25))


def png_chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def after_png_header(png, chunk):
    return png[:33] + chunk + png[33:]


def dng(sensor=(600, 400), orientation=1, preview=None):
    """A tiny thumbnail first, as in a real file, then a mosaic of `quarters` and a preview."""
    scene = np.asarray(quarters(sensor if orientation < 5 else sensor[::-1], orientation))
    light = (scene / 255) ** 2.2 * 4095
    rows, columns = np.indices(light.shape[:2])
    mosaic = light[rows, columns, rows % 2 + columns % 2].astype(np.uint16)
    srgb_from_xyz = [3241, -1537, -499, -969, 1876, 42, 56, -204, 1057]
    output = io.BytesIO()
    with tifffile.TiffWriter(output) as writer:
        writer.write(
            np.zeros((20, 30, 3), np.uint8),
            subfiletype=1,
            subifds=2 if preview else 1,
            metadata=None,
            extratags=[
                (Base.Make, "s", 0, "Acme"),
                (Base.Model, "s", 0, "One"),
                (Base.Orientation, "H", 1, orientation),
                (Base.DNGVersion, "B", 4, (1, 4, 0, 0)),
                (Base.ColorMatrix1, "2i", 9, [n for each in srgb_from_xyz for n in (each, 1000)]),
                (Base.AsShotNeutral, "2I", 3, (1,) * 6),
            ],
        )
        writer.write(
            mosaic,
            photometric="cfa",
            subfiletype=0,
            metadata=None,
            extratags=[
                (Base.CFARepeatPatternDim, "H", 2, (2, 2)),
                (33422, "B", 4, (0, 1, 1, 2)),  # the mosaic: red, green, green, blue
                (Base.WhiteLevel, "H", 1, 4095),
            ],
        )
        if preview:  # tifffile cannot compress to JPEG by itself, so this is relabelled below
            writer.write(
                iter([encode(preview)]),
                shape=(preview.height, preview.width, 3),
                dtype=np.uint8,
                rowsperstrip=preview.height,
                compression="zlib",
                subfiletype=1,
                metadata=None,
            )
    zlib_tag, jpeg_tag = (struct.pack("<HHII", Base.Compression, 3, 1, code) for code in (8, 7))
    return output.getvalue().replace(zlib_tag, jpeg_tag)


def tiff(values, **options):
    output = io.BytesIO()
    tifffile.imwrite(output, values, metadata=None, **options)
    return output.getvalue()


def photoshop_resource(number, body):
    return b"8BIM" + struct.pack(">HHI", number, 0, len(body)) + body + b"\0" * (len(body) % 2)


def psd(values, mode=3, version=1, packed=False, resources=b"", palette=b""):
    """From rows, columns and channels, with a few bytes in place of the layers."""
    height, width, channels = values.shape
    is_bitmap = values.dtype == bool
    planes = values.transpose(2, 0, 1).reshape(-1, width)
    planes = np.packbits(planes, 1) if is_bitmap else planes.astype(values.dtype.newbyteorder(">"))
    rows = [row.tobytes() for row in planes]
    if packed:
        rows = [imagecodecs.packbits_encode(row) for row in rows]
        rows.insert(0, b"".join(len(row).to_bytes(2 * version) for row in rows))
    bits = 1 if is_bitmap else 8 * values.itemsize
    header = struct.pack(">4sH6xHIIHH", b"8BPS", version, channels, height, width, bits, mode)
    sections = [len(each).to_bytes(4) + each for each in (palette, resources)]
    layers = (6).to_bytes(4 * version) + b"layers"
    return b"".join([header, *sections, layers, packed.to_bytes(2), *rows])


def xmp(properties, attributes=""):
    return (
        '<?xpacket begin="\ufeff"?>\n<x:xmpmeta xmlns:x="adobe:ns:meta/">\n'
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">\n'
        f'<rdf:Description rdf:about="" {attributes}>\n{properties}\n</rdf:Description>\n'
        '</rdf:RDF></x:xmpmeta>\n<?xpacket end="w"?>'
    ).encode()


def bag(name, *items):
    listed = "".join(f"<rdf:li>{item}</rdf:li>" for item in items)
    return f"<{name}><rdf:Bag>{listed}</rdf:Bag></{name}>"


def mwg_face(name, box, size):
    (x, y), (width, height) = box.centre, size
    area = f'stArea:x="{x}" stArea:y="{y}" stArea:w="{box.width}" stArea:h="{box.height}"'
    face = f'<rdf:Description mwg-rs:Name="{name}" mwg-rs:Type="Face"><mwg-rs:Area {area}/>'
    return (
        '<mwg-rs:Regions rdf:parseType="Resource">'
        f'<mwg-rs:AppliedToDimensions stDim:w="{width}" stDim:h="{height}"/>'
        f"{bag('mwg-rs:RegionList', face + '</rdf:Description>')}</mwg-rs:Regions>"
    )
