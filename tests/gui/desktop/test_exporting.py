import os
import sys

import pytest
from PIL import Image
from PySide6.QtGui import QAccessible

from lare_desktop.core.copying import export_copy
from lare_desktop.gui.desktop import handover


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_odd_names_are_shown_opened_and_exported(
    start, empty_library, new_photo, opened_urls, tmp_path
):
    photos, out = tmp_path / "photos", tmp_path / "out"
    names = ["<b>a#1%.jpg", os.fsdecode(b"caf\xe9\n'?.JPG"), "same.jpg", "more/same.jpg"]
    files = [new_photo(photos / name, seed) for seed, name in enumerate(names)]
    out.mkdir()
    (out / "same.jpg").write_bytes(b"already here")
    user = start(empty_library, photos)
    user.tiles(4)

    for file, name in zip(files, ["<b>a#1%.jpg", "caf\\udce9\\n'?.JPG"], strict=False):
        user.double_click(user.tile(name))
        label = user.find("viewerName")
        assert label.property("text") == name
        assert QAccessible.queryAccessibleInterface(label).text(QAccessible.Name) == name
        user.until(lambda: user.window.viewer.overview)
        user.press("Ctrl+O", "Esc")
        assert handover.path_of(opened_urls.pop()) == file

    user.press("Ctrl+A", "Ctrl+E")
    user.choose(out)
    user.sees("Exported 4 photos")
    assert (out / "same.jpg").read_bytes() == b"already here"
    assert {file.name for file in out.iterdir()} == {*names[:3], "same (2).jpg", "same (3).jpg"}
    assert {file.read_bytes() for file in files} < {file.read_bytes() for file in out.iterdir()}

    user.click(user.tile("<b>a#1%.jpg"))
    user.press("Return")
    user.drag(user.find("photo"), (0.1, 0.1), (0.4, 0.4))
    user.press("Return")
    user.until(lambda: user.window.gallery.kind == "results")
    user.press("N", "Home", "Ctrl+Shift+E")
    tile = user.tiles()[0].tile
    user.choose(out)
    user.sees("Exported 1 photo")
    (crop,) = out.glob("* crop.jpg")
    assert Image.open(crop).width == pytest.approx(
        480 * (1 if tile.scene else tile.box.width), abs=2
    )


def test_a_copy_of_the_longest_name_still_finds_a_free_one(tmp_path):
    source = tmp_path / ("é" * 125 + "a.jpg")
    source.write_bytes(b"photo")
    export_copy(source, tmp_path)
    (copy,) = set(tmp_path.iterdir()) - {source}
    assert copy.name.endswith(" (2).jpg")
    assert copy.read_bytes() == source.read_bytes() == b"photo"
    assert copy.stat().st_mtime_ns == source.stat().st_mtime_ns
