"""The filters. A new one is a file here, and an entry below."""

from lare_desktop.search.query.filters.album import Album
from lare_desktop.search.query.filters.base import Filters
from lare_desktop.search.query.filters.camera import Camera
from lare_desktop.search.query.filters.caption import Caption
from lare_desktop.search.query.filters.file_type import FileType
from lare_desktop.search.query.filters.kind_of_photo import KindOfPhoto
from lare_desktop.search.query.filters.labels import Keyword, Person
from lare_desktop.search.query.filters.paths import FileName, Folder
from lare_desktop.search.query.filters.place import Place
from lare_desktop.search.query.filters.rating import Rating
from lare_desktop.search.query.filters.taken import Taken
from lare_desktop.search.query.filters.text import Text

FILTERS: Filters = (
    Taken(),
    Place(),
    Person(),
    Keyword(),
    Rating(),
    KindOfPhoto(),
    Camera(),
    FileType(),
    Caption(),
    Folder(),
    FileName(),
    Text(),
    Album(),
)
