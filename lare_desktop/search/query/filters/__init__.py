"""The filters. A new one is a file here, and an entry below."""

from lare_desktop.search.query.filters.album import Album
from lare_desktop.search.query.filters.base import Filters
from lare_desktop.search.query.filters.camera import Camera
from lare_desktop.search.query.filters.file_type import FileType
from lare_desktop.search.query.filters.paths import FileName, Folder
from lare_desktop.search.query.filters.place import Place
from lare_desktop.search.query.filters.taken import Taken
from lare_desktop.search.query.filters.text import Text

FILTERS: Filters = (Taken(), Place(), Camera(), FileType(), Folder(), FileName(), Text(), Album())
