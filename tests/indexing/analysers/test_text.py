from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from lare_desktop.evaluation.bench.text import time_reading
from lare_desktop.indexing.analysers.text import Text
from tests.indexing.harness import Rig, put


def sign(path, words):
    image = Image.new("RGB", (160, 48), "white")
    ImageDraw.Draw(image).text((8, 10), words, "black", ImageFont.load_default(20))
    image.save(path)
    return path


def test_a_photo_is_found_by_its_words_and_shows_them(tmp_path, tiny_model, photos):
    plain, written = put(photos / "plain.jpg", 1), sign(photos / "sign.png", "PLATFORM 4")
    rig = Rig(tmp_path.resolve() / "library", tiny_model, Text)
    with rig.library as library:
        rig.index(photos)
        assert [Path(it.path) for it in library.search("text:platfrm")] == [written]
        assert [Path(it.path) for it in library.search("-text:platform")] == [plain]
        assert (library.photo(written).text, library.photo(plain).text) == ("PLATFORM 4", None)


def test_the_benchmark_tells_photos_with_text_from_those_without(tmp_path):
    files = [sign(tmp_path / "a.png", "EXIT"), put(tmp_path / "b", 1), put(tmp_path / "c", b"no")]
    counts = {kind: it["photos"] for kind, it in time_reading(files).items()}
    assert counts == {"without_text": 1, "with_text": 1}
