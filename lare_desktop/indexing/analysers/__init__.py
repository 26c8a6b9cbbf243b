"""What is found out about each picture. A new analyser is a file here, and an entry below."""

from collections.abc import Sequence

from lare_desktop.core.settings import Settings
from lare_desktop.indexing.analysers.base import Analyser
from lare_desktop.indexing.analysers.crops import Crops
from lare_desktop.indexing.analysers.objects import Objects
from lare_desktop.indexing.analysers.text import Text
from lare_desktop.indexing.analysers.vectors import Vectors

Analysers = Sequence[type[Analyser]]

ANALYSERS: Analysers = (Vectors, Crops, Objects, Text)


def in_use(kinds: Analysers, settings: Settings, profile_id: int | None) -> list[Analyser]:
    """Those that are on and that suit the method, whether or not their models are installed."""
    analysers = (kind(settings, profile_id) for kind in kinds)
    return [analyser for analyser in analysers if analyser.is_on and analyser.suits_method]
