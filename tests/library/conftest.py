import pytest

from lare_desktop.search.evidence import ranking
from lare_desktop.store import search_cache
from tests.indexing.conftest import photos, rig  # noqa: F401 (fixtures)


@pytest.fixture
def cached(monkeypatch):
    """A few photos are searched as thousands are: by way of the cache."""
    monkeypatch.setattr(search_cache, "SMALLEST_CACHED", 1)
    monkeypatch.setattr(search_cache, "_BATCH", 4)
    monkeypatch.setattr(ranking, "_SCORED_FIRST", 20)
