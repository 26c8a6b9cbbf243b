"""The closer look, with the real model."""

import os
from itertools import islice
from pathlib import Path

import pytest
from PIL import Image
from skimage import data

from lare_desktop.api import Library
from lare_desktop.core.errors import Cancelled
from lare_desktop.photos import decode
from lare_desktop.search.evidence import closer, originals


@pytest.fixture(autouse=True)
def sources(monkeypatch):
    """What each crop is cut from: a path, or a thumbnail's bytes."""
    seen, real = [], decode.decode

    def spy(source, short_side):
        photo = real(source, short_side)
        seen.append(source)
        return photo

    monkeypatch.setattr(decode, "decode", spy)
    monkeypatch.setattr(closer, "_LOOKS", 3)
    return seen


def search(library, query="spoon", **options):
    return library.search(query, matches_only=False, **options)


def test_it_scores_the_best_again_from_their_originals_and_remembers_them(samples_library, sources):
    plain = {it.path: it.score for it in search(samples_library)}
    found = list(search(samples_library, closer=True))
    assert sorted(it.path for it in found) == sorted(plain)
    assert [it.score for it in found] == sorted((it.score for it in found), reverse=True)
    assert (found[0].path.stem, found[0].match) == ("coffee", True)
    assert {it.path for it in found if it.score != plain[it.path]} == set(sources)
    assert len(sources) == 3
    assert list(islice(search(samples_library, closer=True), 4, None)) == found[4:]
    assert len(sources) == 3


def test_it_can_be_cancelled_between_photos(samples_library, sources):
    with pytest.raises(Cancelled):
        next(search(samples_library, closer=True, cancelled=lambda: bool(sources)))
    assert next(search(samples_library, closer=True)).path.stem == "coffee"


@pytest.mark.parametrize("query", ["wedding", "IMG_4410", "harpsichord", "type:jpeg"])
def test_it_spends_nothing_where_it_can_change_nothing(samples_library, sources, query):
    assert list(search(samples_library, query, closer=True)) == list(search(samples_library, query))
    assert not sources


@pytest.fixture
def original(tiny_model, tmp_path):
    (tmp_path / "photos").mkdir()
    path = tmp_path / "photos" / "large.jpg"
    Image.fromarray(data.cat()).resize((1600, 1200)).save(path)
    with Library(tmp_path / "library") as library:
        library.configure(model=tiny_model)
        library.add_folder(path.parent)
        library.index(quick=True)
        picture = library.photo(path).picture
        (file,) = closer.files_of(library._db, picture, closer.Condition())
        yield lambda **changes: originals.Original.of(library._db, file._replace(**changes))


def test_the_thumbnail_stands_in_for_a_file_that_must_not_or_cannot_be_read(original, monkeypatch):
    def width(**changes):
        return original(**changes).read(1200).size[0]

    assert (width(), width(online=False), width(moment=3.0)) == (1600, 480, 480)
    path = original().path
    with monkeypatch.context() as patch:
        patch.setattr(originals, "is_placeholder", lambda _: True)
        patch.setattr(Path, "open", lambda *_: pytest.fail("a placeholder was opened"))
        assert width() == 480
    before = path.stat()
    path.write_bytes(bytes(before.st_size))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert width() == 480
    Image.new("RGB", (1600, 1200)).save(path)
    assert width() == 480
    path.unlink()
    assert width() == 480
