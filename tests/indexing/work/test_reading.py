import errno
import hashlib
import io

import pytest

from lare_desktop.core.errors import PhotoError
from lare_desktop.indexing.work import reading
from tests.indexing.harness import picture, put


def test_a_large_file_that_is_no_photo_is_refused_before_it_is_hashed(tmp_path, monkeypatch):
    with (tmp_path / "zeros.jpg").open("wb") as file:
        file.truncate(10**9)
    monkeypatch.delattr(hashlib, "file_digest")
    with pytest.raises(PhotoError, match="not a photo"):
        reading.read_file(file.name)


@pytest.mark.parametrize("in_memory", [10**6, 10])
@pytest.mark.parametrize("given", [0, 30, 500])
def test_a_short_read_is_a_read_error(tmp_path, monkeypatch, in_memory, given):
    data = picture(1, "PNG")
    path = str(put(tmp_path / "a.png", data))
    monkeypatch.setattr(reading, "LARGEST_IN_MEMORY", in_memory)
    assert reading.read_file(path).hash == hashlib.sha256(data).digest()
    cut_short = io.BufferedReader(io.BytesIO(data[:given]))
    monkeypatch.setattr(reading, "open", lambda *_: cut_short, raising=False)
    with pytest.raises(OSError, match="only a part") as error:
        reading.read_file(path)
    assert error.value.errno == errno.EIO
