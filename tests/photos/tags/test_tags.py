import struct

import pytest
from PIL.ExifTags import GPS, IFD, Base
from PIL.TiffImagePlugin import IFDRational, ImageFileDirectory_v2

from lare_desktop.photos.decode import decode, read_tags
from lare_desktop.photos.tags.dates import date_in_tag
from lare_desktop.photos.tags.sources import raw_tags
from tests.photos.samples import (
    CAMERA,
    POSITION,
    TAKEN,
    after_png_header,
    assert_has_all_tags,
    encode,
    exif,
    png_chunk,
    quarters,
    xmp,
)

ALL_TAGS = exif(CAMERA, TAKEN, POSITION)
TIFF = ALL_TAGS[6:]
PNG = encode(quarters(), "PNG")
UNKNOWN = IFDRational(0, 0)
JUNE_2019 = 1_559_384_525


def metadata(kind="JPEG", **options):
    data = encode(quarters(), kind, **options)
    assert read_tags(data).metadata == decode(data, 32).metadata
    return read_tags(data).metadata


def with_segment(marker, body):
    jpeg = encode(quarters())
    segment = struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body
    return decode(jpeg[:2] + segment + jpeg[2:], 32).metadata


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF", "JXL"])
def test_exif_is_read_from_every_format(kind):
    assert_has_all_tags(metadata(kind, exif=ALL_TAGS))


def test_jpeg_xl_with_compressed_tags():
    assert_has_all_tags(metadata("JXL", exif=ALL_TAGS, compress_metadata=True))


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "AVIF", "HEIF", "JXL"])
def test_everything_can_come_from_xmp(kind):
    packet = b"""<rdf:Description tiff:Make="Apple" tiff:Model='iPhone 7'
        xmp:CreateDate="2024-01-01T00:00:00" exif:GPSLatitude="34,30.6S"
        exif:GPSLongitude="58,15,0W"><photoshop:DateCreated>2019-06-01T10:22:05.3+09:00
        </photoshop:DateCreated></rdf:Description>"""
    assert_has_all_tags(metadata(kind, xmp=packet))


def test_a_file_without_tags_invents_nothing():
    found = metadata(exif=exif({Base.DateTime: "2020:01:01 10:00:00"}))
    assert (found.taken, found.camera, found.latitude, found.longitude) == (None,) * 4


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("1919:05:04 05:59:26", "1919-05-04 05:59:26"),
        ("2019-06-01 10:22", "2019-06-01 10:22:00"),
        ("2019:06:01   :  :  ", "2019-06-01 00:00:00"),
        ("2019:06:01 24:10:00", "2019-06-01 00:10:00"),
        ("0000:00:00 00:00:00", "None"),
        ("    :  :     :  :  ", "None"),
        ("1970:01:01 00:00:00", "None"),
        ("2019:02:30 10:00:00", "None"),
        ("1984:00:00 00:00:00", "1984-01-01 00:00:00"),
        ("1984:07:00 00:00:00", "1984-07-01 00:00:00"),
        ("1984:  :     :  :  ", "1984-01-01 00:00:00"),
        ("1970:00:00 00:00:00", "1970-01-01 00:00:00"),
        ("1984/7/9 10:00:00", "1984-07-09 10:00:00"),
    ],
)
def test_dates(written, read):
    assert str(metadata(exif=exif(details={Base.DateTimeOriginal: written})).taken) == read


def test_a_zeroed_date_gives_way_to_the_next():
    details = {Base.DateTimeOriginal: "0000:00:00 00:00:00", Base.DateTimeDigitized: "2001:02:03"}
    assert metadata(exif=exif(details=details)).taken.year == 2001


@pytest.mark.parametrize(
    "change",
    [
        {GPS.GPSLatitude: (0.0, 0.0, 0.0), GPS.GPSLongitude: (0.0, 0.0, 0.0)},
        {GPS.GPSLatitude: (UNKNOWN,) * 3},
        {GPS.GPSLatitude: (255.0, 0.0, 0.0)},
        {GPS.GPSLongitudeRef: ""},
    ],
)
def test_empty_gps_tags_give_no_position(change):
    found = metadata(exif=exif(gps=POSITION | change))
    assert (found.latitude, found.longitude) == (None, None)


def test_unknown_seconds_keep_the_position():
    gps = POSITION | {GPS.GPSLatitude: (34.0, 30.0, UNKNOWN)}
    assert metadata(exif=exif(gps=gps)).latitude == -34.5


@pytest.mark.parametrize(
    ("make", "model", "camera"),
    [
        ("Canon", "Canon EOS 5D", "Canon EOS 5D"),
        ("NIKON CORPORATION", "NIKON D90", "NIKON D90"),
        ("OLYMPUS IMAGING CORP.  ", "E-M5   \0\0x", "OLYMPUS E-M5"),
        ("EASTMAN KODAK COMPANY", "KODAK Z1012", "KODAK Z1012"),
        ("RICOH IMAGING COMPANY, LTD.", "GR III", "RICOH GR III"),
        ("", "Pixel 8", "Pixel 8"),
        ("  ", "", None),
    ],
)
def test_camera_names_are_tidy(make, model, camera):
    assert metadata(exif=exif({Base.Make: make, Base.Model: model})).camera == camera


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("length", [8, 15, 40, 90])
def test_damaged_exif_does_not_cost_the_photo(length):
    assert with_segment(0xE1, ALL_TAGS[:length]).width == 96


def test_a_date_in_iptc():
    iptc = b"\x1c\x02\x37\0\x0820190601\x1c\x02\x3c\0\x0b102205+0900"
    body = b"Photoshop 3.0\0" + b"8BIM\x04\x04\0\0" + struct.pack(">I", len(iptc)) + iptc + b"\0"
    assert str(with_segment(0xED, body).taken) == "2019-06-01 10:22:05"


@pytest.mark.parametrize(
    "written",
    [
        "2024:03:05 14:03:04",
        "2024-03-05T14:03:04.25-08:00",
        "20240305T140304",
        "Tue, 05 Mar 2024 14:03:04 +0100",
        "Tue 05 Mar 2024 02:03:04 PM CET",
        "Tue Mar  5 14:03:04 2024",
        "March 5, 2024 2:03:04 pm",
        "Di 05 Mär 2024 14:03:04 CET",
        "mar. 05 mars 2024 14:03:04",
        "05.03.2024 14:03:04",
        "2024年03月05日 14時03分04秒",
        "2024年3月5日 星期二 下午2时03分04秒",
        "2024년 03월 05일 (화) 오후 02시 03분 04초",
    ],
)
def test_a_date_in_a_png_text(written):
    png = after_png_header(PNG, png_chunk(b"tEXt", b"Creation Time\0" + written.encode()))
    assert str(decode(png, 32).metadata.taken) == "2024-03-05 14:03:04"


@pytest.mark.parametrize("written", ["05/03/2024", "2024 or so", "2024, March 5", "soon"])
def test_a_date_that_could_be_misread_is_passed_over(written):
    assert date_in_tag(written) is None


def test_a_raw_profile_after_a_png_s_pixels():
    packet = xmp("<photoshop:DateCreated>2015-06</photoshop:DateCreated>")
    text = b"Raw profile type xmp\0\nxmp\n%8d\n%s\n" % (len(packet), packet.hex("\n", -36).encode())
    png = PNG[:-12] + png_chunk(b"tEXt", text) + PNG[-12:]
    assert read_tags(png).metadata == decode(png, 32).metadata
    assert str(read_tags(png).metadata.taken) == "2015-06-01 00:00:00"


def test_a_date_from_an_early_olympus():
    body = b"OLYMPUS\0[picture info]\r\nTimeDate=%d\r\n" % JUNE_2019
    assert str(with_segment(0xEC, body).taken) == "2019-06-01 10:22:05"


def ciff(signature):
    def heap(records):
        data, table = b"", b""
        for tag, body in records.items():
            table += struct.pack("<HII", tag, len(body), len(data))
            data += body
        return data + struct.pack("<H", len(records)) + table + struct.pack("<I", len(data))

    inner = heap({0x080A: b"Canon\0Canon PowerShot A5\0", 0x180E: struct.pack("<I8x", JUNE_2019)})
    return b"II\x0e\0\0\0" + signature + heap({0x300A: inner})


def test_early_canon_jpeg_and_crw():
    for found in (with_segment(0xE0, ciff(b"HEAPJPGM")), raw_tags(ciff(b"HEAPCCDR"))):
        assert (found.camera, str(found.taken)) == ("Canon PowerShot A5", "2019-06-01 10:22:05")


def cr3():
    def box(name, tags, group=None):
        header = b"II*\0\x08\0\0\0"
        directory = ImageFileDirectory_v2(header, group=group)
        directory.update(tags)
        return name + header + directory.tobytes(len(header))

    boxes = box(b"CMT1", CAMERA) + box(b"CMT2", TAKEN) + box(b"CMT4", POSITION, IFD.GPSInfo)
    return b"\0\0\0\x18ftypcrx " + boxes


def raf():
    preview = encode(quarters(), exif=ALL_TAGS)
    return b"FUJIFILMCCD-RAW ".ljust(84) + struct.pack(">II", 92, len(preview)) + preview


@pytest.mark.parametrize(
    "data",
    [TIFF, b"MMOR" + TIFF[4:], b"\0MRM\0\0\0\0\0TTW\0\0\0\0" + TIFF, cr3(), raf()],
    ids=["TIFF-based", "ORF", "MRW", "CR3", "RAF"],
)
def test_tags_of_raw_containers(data):
    assert_has_all_tags(raw_tags(data))
