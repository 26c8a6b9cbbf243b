import pytest

from tests.indexing.harness import Rig


@pytest.fixture
def photos(tmp_path):
    folder = tmp_path.resolve() / "photos"
    folder.mkdir()
    return folder


@pytest.fixture
def rig(tmp_path, tiny_model):
    rig = Rig(tmp_path.resolve() / "library", tiny_model)
    yield rig
    rig.library.close()
