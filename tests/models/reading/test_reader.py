"""The real networks, which come with rapidocr, on pictures that are drawn here."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from lare_desktop.core.geometry import Box
from lare_desktop.core.words import as_text
from lare_desktop.models.reading import reader as module
from lare_desktop.models.reading.lines import Line, mended
from lare_desktop.models.reading.networks import GRID, Networks, _pieces
from lare_desktop.models.reading.reader import Reader


@pytest.fixture(scope="module")
def reader():
    return Reader()


@pytest.fixture
def views(monkeypatch):
    """The shapes in which lines are looked for."""
    seen, real = [], Networks.text_map
    monkeypatch.setattr(
        Networks, "text_map", lambda self, view: seen.append(view.shape) or real(self, view)
    )
    return seen


def ticket():
    image = Image.new("RGB", (200, 96), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(18)
    for place, text in [((8, 8), "Boarding pass"), ((8, 60), "Gate"), ((150, 58), "23")]:
        draw.text(place, text, "black", font)
    return np.asarray(image)


@pytest.mark.parametrize("turns", range(4))
def test_it_reads_in_order_and_boxes_each_word_whichever_way_is_up(reader, turns):
    pixels = np.ascontiguousarray(np.rot90(ticket(), turns))
    lines = reader.read(pixels)
    assert as_text(lines) == "Boarding pass\nGate 23"
    gate = np.zeros((96, 200), bool)
    gate[60:82, 6:50] = True
    rows, columns = np.nonzero(np.rot90(gate, turns))
    x, y = columns / pixels.shape[1], rows / pixels.shape[0]
    assert lines[1][0].box.iou(Box(x.min(), y.min(), x.max(), y.max())) > 0.6
    assert lines[0][0].box.iou(lines[0][1].box) < 0.1


def test_threads_share_it(reader):
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(reader.read, [ticket(), ticket()])
    assert first == second != []


@pytest.mark.parametrize("shape", [(900, 1200), (1, 5000), (5000, 1)])
def test_a_picture_with_no_text_costs_one_small_look(reader, views, shape):
    assert reader.read(np.full((*shape, 3), 128, np.uint8)) == []
    ((height, width, _),) = views
    assert height * width < 400_000


def test_a_pictogram_and_a_texture_give_no_words(reader):
    image = Image.fromarray(np.random.default_rng(0).integers(0, 256, (96, 200, 3), np.uint8))
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 90, 96), "green")
    draw.ellipse((37, 10, 53, 26), "white")
    draw.line([(20, 85), (45, 55), (45, 30), (45, 55), (70, 85)], "white", 7)
    draw.line([(18, 38), (72, 38)], "white", 7)
    assert reader.read(np.asarray(image)) == []


def test_reading_stops_at_its_limit(reader, monkeypatch):
    monkeypatch.setattr(module, "_MOST_READ", 200)
    monkeypatch.setattr(module, "_MOST_READ_AGAIN", 0)
    assert "Boarding" not in as_text(reader.read(ticket()))


def test_pieces_cover_a_view_of_any_length_and_stay_small():
    for length in range(GRID, 200 * GRID, GRID):
        covered = np.zeros(length, bool)
        for span, own in _pieces(length):
            assert len(covered[span]) <= 768 and len(covered[span]) % GRID == 0
            covered[span][own] = True
        assert covered.all()


def test_overlapping_pieces_of_a_line_are_read_as_one():
    def line(x, y):
        return Line(*np.array([[x, y], [100, 0], [0, 20]], np.float32), 0.9)

    lines = mended([line(90, 0), line(0, 0), line(180, 0), line(300, 0), line(90, 18)])
    assert sorted(round(it.length) for it in lines) == [100, 100, 280]
