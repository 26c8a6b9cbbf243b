import shutil

import pytest

from lare_desktop.api import Library


@pytest.fixture(scope="session")
def _indexed_samples(real_model, _samples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("indexed-samples")
    with Library(folder) as library:
        library.add_folder(_samples)
        library.index()
    return folder


@pytest.fixture
def samples_library(_indexed_samples, tmp_path):
    """scikit-image's sample photos, indexed by the default model."""
    with Library(shutil.copytree(_indexed_samples, tmp_path / "library")) as library:
        yield library
