from types import SimpleNamespace

import numpy as np
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QImage
from skimage import data

from lare_desktop.api import Library
from lare_desktop.core.geometry import Box
from lare_desktop.gui.grid import browser
from lare_desktop.gui.search import filter_panel
from lare_desktop.search.query.parsing import parse


def test_typing_finds_a_small_thing_and_boxes_it(start, real_model, tmp_path):
    photos = tmp_path / "photos"
    photos.mkdir()
    for name in ("astronaut", "coffee", "rocket"):
        Image.fromarray(getattr(data, name)()).save(photos / f"{name}.jpg")
    garage = Image.fromarray(np.asarray(data.stereo_motorcycle()[0])).resize((1480, 1000))
    garage.paste(Image.fromarray(data.chelsea()).resize((330, 220)), (1110, 40))
    garage.save(photos / "garage.jpg")
    cat = Box(1110 / 1480, 0.04, 1440 / 1480, 0.26)
    with Library(tmp_path / "library") as library:
        library.configure(model=real_model)
        library.add_folder(photos)
        library.index()

    user = start(tmp_path / "library")
    user.type("cat")
    user.press("Return")
    best = user.tiles()[0]
    assert (best.name, best.tile.match) == ("garage.jpg", True)
    assert cat.contains(*best.tile.box.centre)
    assert best.tile.box.area < 0.15
    assert user.find("highlight").property("area") == best.box
    user.until(lambda: best.sharp_crop)
    tile, crop = user.tile("garage.jpg"), user.find("crop")
    assert crop.width() * crop.height() < tile.width() ** 2 / 3
    user.press("C")
    assert crop.width() == tile.width()
    user.sees("End of the good matches")

    user.press("Home", "Return", "J")
    user.until(lambda: user.find("zoomablePhoto").property("zoomed"))
    user.press("H")
    heat = user.until(lambda: user.window.viewer.heat)
    assert heat.startswith("data:image/png")

    user.press("Ctrl+F")
    user.type("a herd of giraffes")
    user.sees("No good match")
    user.sees("It may still be in your photos")
    assert user.window.gallery.count == 0
    user.click("Show nearest photos")
    assert not any(cell.tile.match for cell in user.tiles(4))


def test_filters_become_chips_and_come_from_the_panel(start, album_library):
    user = start(album_library)
    user.type('taken:"2023" ')
    assert [cell.name for cell in user.tiles(4)] == ["4.jpg", "5.jpg", "6.jpg", "7.jpg"]
    assert user.find("searchField").property("text") == ""
    user.click("Filters")
    user.click("2024")
    user.tiles(8)
    user.click(user.find("filterChip"))
    assert user.tiles(4)[0].name == "0.jpg"
    user.press("Backspace")
    user.tiles(30)

    user.type("taken:2023-13")
    user.press("Return")
    assert "2023-13" in user.find("complaint").property("text")
    assert user.find("searchField").hasActiveFocus()
    user.press("Esc")
    user.type("name:nothing ")
    user.sees("No photos pass these filters")
    user.press("Esc")

    user.type("beach pinhole")
    user.click(user.find("suggestion"))
    user.until(lambda: user.window.browser.request.query == parse("beach camera:pinhole"))
    user.press("Esc", "Ctrl+F", "Down", "Return")
    user.until(lambda: user.window.browser.request.query == parse("beach camera:pinhole"))


def test_a_half_typed_filter_is_completed_from_the_library(start, album_library):
    user = start(album_library)
    user.type("camera:pinh")
    whole = user.find("completion").property("text")
    assert "Pinhole" in whole
    user.press("Tab")
    assert user.find("filterChip").property("text") == whole
    assert user.find("searchField").property("text") == ""

    user.press("Backspace")
    user.type("taken:202")
    user.until(lambda: len(user.window.completer.offers) > 1)
    second = user.window.completer.offers[1]["label"]
    user.press("Down", "Down", "Return")
    user.until(lambda: user.window.browser.request.query == parse(f"taken:{second}"))
    assert user.window.completer.offers == []


def test_plain_words_are_read_as_the_command_line_reads_them(start, album_library):
    user = start(album_library)
    user.type("june 2023")
    assert user.tiles(1)[0].name == "6.jpg"
    user.click(user.find("reading"))
    user.until(lambda: user.window.gallery.kind == "results")
    assert user.find("searchField").property("text") == '"june 2023"'

    user.press("Ctrl+F")
    user.type("taken:March 2023")
    user.press("Return")
    assert user.tiles(1)[0].name == "7.jpg"
    assert user.find("filterChip").property("text") == "March 2023"


def test_searching_by_a_picture(start, album, album_library):
    user = start(album_library)

    def example():
        user.until(lambda: user.window.search.example_preview and not user.window.browser.loading)
        assert user.window.gallery.kind == "results"
        return user.window.browser.request.like()

    def searched_by():
        return max(vectors, key=lambda name: vectors[name] @ example().vector)

    with Library(album_library) as library:
        names = "3.jpg", "7.jpg", "9.jpg"
        vectors = {name: library.encode_example(album / name).vector for name in names}

    user.click(user.tile("3.jpg"), button=Qt.RightButton)
    user.click("More like this")
    assert searched_by() == "3.jpg"

    QGuiApplication.clipboard().setImage(QImage(str(album / "7.jpg")))
    user.press("Ctrl+V")
    assert searched_by() == "7.jpg"

    assert user.drop(album / "9.jpg") == {Qt.CopyAction}
    user.until(lambda: user.window.search.example_name == "9.jpg")
    assert searched_by() == "9.jpg"

    user.window.browser.show_nearest()
    name = user.tiles()[0].name
    user.double_click(user.tile(name))
    user.drag(user.find("photo"), (0.25, 0.25), (0.5, 0.75))
    drawn = user.find("zoomablePhoto").property("drawing")
    assert np.allclose(drawn.getCoords(), (0.25, 0.25, 0.5, 0.75), atol=0.01)
    user.click("Find this in other photos")
    with Library(album_library) as library:
        part = library.encode_example(album / name, Box(*drawn.getCoords()))
    assert example().vector @ part.vector > 0.999

    user.click(user.find("exampleChip"))
    assert user.tiles(30)[0].name == "0.jpg"
    user.click("Search by a picture")
    user.choose(album_library / "library.sqlite")
    user.sees("Can’t search by that picture")


def test_every_result_is_reached_by_scrolling(start, album_library, monkeypatch):
    monkeypatch.setattr(browser, "PAGE", 7)
    user = start(album_library)
    user.type("anything")
    user.press("Return")
    gallery = user.window.gallery

    def scroll_on():
        user.press("N", "End")
        return gallery.kind == "results" and gallery.count == 30

    user.until(scroll_on)
    assert len(set(gallery.listing.keys)) == 30


def test_a_new_kind_of_filter_gets_a_section(start, album_library, monkeypatch):
    colour = SimpleNamespace(name="colour", facet=None)
    monkeypatch.setattr(filter_panel, "FILTERS", (*filter_panel.FILTERS, colour))
    user = start(album_library)
    user.click("Filters")
    user.sees("JPEG")
    user.sees("Colour")
