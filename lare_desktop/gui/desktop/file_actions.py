"""What can be done with the selected files, and with files that are dropped or pasted."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QMimeData, Qt, QUrl, Signal, Slot
from PySide6.QtGui import QDrag, QGuiApplication, QImage

from lare_desktop.core.formats import is_photo_name
from lare_desktop.core.results import Result
from lare_desktop.gui import display
from lare_desktop.gui.desktop import dialogs, handover
from lare_desktop.gui.grid.gallery import Gallery
from lare_desktop.gui.image_cache import save_copy
from lare_desktop.gui.notices import Notices
from lare_desktop.gui.processes.drives import Drives
from lare_desktop.gui.processes.jobs.folders import folders_among
from lare_desktop.gui.search.search_box import SearchBox
from lare_desktop.gui.view_model import ViewModel, shown

_MOST_TO_OPEN = 20  # each may open a window of its own


class FileActions(ViewModel):
    folders_dropped = Signal(list)

    dragging = shown(False)  # so that the window does not take its own drag for a drop

    def __init__(
        self,
        drives: Drives,
        gallery: Gallery,
        search: SearchBox,
        notices: Notices,
        copies: Path,
    ) -> None:
        super().__init__()
        self._drives, self._gallery, self._search = drives, gallery, search
        self._notices, self._copies = notices, copies

    @Slot()
    def open(self) -> None:
        def open_all(paths: list[Path]) -> None:
            if not all(map(handover.open_file, paths)):
                self._notices.warn(self.tr("No app is set up to open this kind of file."))

        if self._gallery.selected > _MOST_TO_OPEN:
            message = self.tr("Select {} photos or fewer to open them in another app.")
            self._notices.warn(message.format(_MOST_TO_OPEN))
        else:
            self._with_online_paths(open_all)

    @Slot()
    def reveal(self) -> None:
        def show(tile: Result) -> None:
            for path in self._online_paths([tile]):
                handover.reveal(path)

        self._gallery.with_current(show)

    @Slot()
    def copy(self) -> None:
        def put(paths: list[Path]) -> None:
            QGuiApplication.clipboard().setMimeData(handover.file_list(paths))
            if len(paths) == self._gallery.selected:
                self._notices.tell(self.tr("Copied {}").format(display.photo_count(len(paths))))

        self._with_online_paths(put)

    @Slot()
    def drag(self) -> None:
        def start(paths: list[Path]) -> None:
            if not QGuiApplication.mouseButtons() & Qt.MouseButton.LeftButton:
                return
            drag = QDrag(self)
            drag.setMimeData(handover.file_list(paths))
            drag.setPixmap(QGuiApplication.windowIcon().pixmap(48))
            self.dragging = True
            drag.exec(Qt.DropAction.CopyAction)  # never a move: the originals stay where they are
            self.dragging = False

        self._with_online_paths(start)

    @Slot()
    def choose_example(self) -> None:
        dialogs.choose_file(self.tr("Search by a picture"), self._search.find_like_file)

    @Slot(result=bool)
    def paste(self) -> bool:
        """Searches by the picture on the clipboard. False if it holds none."""
        data = QGuiApplication.clipboard().mimeData() or QMimeData()
        files = [handover.path_of(url) for url in data.urls() if url.isLocalFile()]
        if photos := [file for file in files if is_photo_name(file.name)]:
            self._search.find_like_file(photos[0])
            return True
        if data.hasImage():
            bitmap = QBuffer()
            QImage(data.imageData()).save(bitmap, "BMP")  # type: ignore[call-overload]
            self._find_like(bitmap.data(), self.tr("Pasted picture"))
        return data.hasImage()

    @Slot(QByteArray)
    def drop_picture(self, data: QByteArray) -> None:
        """Web browsers can drop a picture's bytes instead of a file."""
        self._find_like(data, self.tr("Dropped picture"))

    @Slot(str)
    def drop_files(self, uri_list: str) -> None:
        """Folders are added to the library; a file is searched by."""

        def take(folders: list[Path]) -> None:
            if folders:
                self.folders_dropped.emit(folders)
            else:
                self._search.find_like_file(paths[0])

        urls = [QUrl.fromEncoded(line.encode()) for line in uri_list.splitlines()]
        if paths := [handover.path_of(url) for url in urls if url.isLocalFile()]:
            self._drives.submit(paths[0], partial(folders_among, paths), take)
        else:
            self._notices.warn(self.tr("LARE stays offline. Copy the picture and paste it here."))

    def _find_like(self, picture: QByteArray, name: str) -> None:
        try:
            self._search.find_like_file(save_copy(self._copies, bytes(picture.data())), name)
        except OSError as error:
            self._notices.warn(self.tr("Can’t search by that picture: {}").format(error.strerror))

    def _with_online_paths(self, use: Callable[[list[Path]], None]) -> None:
        def deliver(tiles: list[Result]) -> None:
            if paths := self._online_paths(tiles):
                use(paths)

        self._gallery.with_selected(deliver)

    def _online_paths(self, tiles: list[Result]) -> list[Path]:
        paths = [tile.path for tile in tiles if tile.online]
        if away := len(tiles) - len(paths):
            message = self.tr("Left out {} on a drive that is offline.")
            self._notices.warn(message.format(display.photo_count(away)))
        return paths
