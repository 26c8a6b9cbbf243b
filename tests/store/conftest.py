from contextlib import closing

import pytest

from lare_desktop.store import database


@pytest.fixture
def library(tmp_path):
    return tmp_path / "library"


@pytest.fixture
def db(library):
    with closing(database.connect(library)) as db:
        yield db
