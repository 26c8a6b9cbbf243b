"""What every analyser has. The queue, the worker and the estimates know no more of any."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar

from lare_desktop.core.settings import Settings
from lare_desktop.store import findings
from lare_desktop.store.database import Database
from lare_desktop.store.records import Pictures

if TYPE_CHECKING:
    from lare_desktop.photos.photo import Photo


class Analyser(ABC):
    """Making one is cheap. `load` and `run` happen in the worker, and `save` in the indexer."""

    name: ClassVar[str]
    purpose: ClassVar[str]  # what it gives, in a user's words
    version: ClassVar[int] = 1  # raise it, and every picture is analysed again
    after: ClassVar[tuple[str, ...]] = ()  # those whose results it reads
    optional: ClassVar[bool] = True
    # It makes photos searchable, so the whole library has its turn before any other analyser's.
    # It is given the pixels that a picture is recognised by, or else the thumbnail.
    goes_first: ClassVar[bool] = False
    encodes: ClassVar[bool] = False  # its pictures count as `encoded`

    short_side = 0  # the pixels that it needs; read after `load`

    def __init__(self, settings: Settings, profile_id: int | None) -> None:
        self.settings, self.profile_id = settings, profile_id

    @property
    def is_on(self) -> bool:
        return self.name not in self.settings.analysers_off

    @property
    def suits_method(self) -> bool:
        return True

    @property
    def model(self) -> str | None:
        """The id of the model that has to be installed."""
        return None

    @property
    def cost(self) -> float:
        """In passes of the library's model. It serves the estimate until the time is measured."""
        return 1.0

    @property
    def edition(self) -> str:
        """Differs whenever its earlier results no longer count."""
        return str(self.version)

    @property
    def finished(self) -> Pictures:
        return findings.pictures_with(self.name, self.version)

    @abstractmethod
    def load(self, db: Database, device: str) -> None:
        """Called once, before the first `run`."""

    @abstractmethod
    def run(self, db: Database, photo: "Photo", picture: int | None) -> Any:
        """Called on several threads at once. It may read the library, which lacks a new picture."""

    def save(self, db: Database, picture: int, result: Any) -> None:
        """Inside a transaction. Unless this is overridden, `run` must give bytes."""
        findings.write_finding(db, self.name, self.version, picture, result)
