"""What the viewer's side panel says of a photo."""

from datetime import datetime

from PySide6.QtCore import QCoreApplication

from lare_desktop.core.status import PhotoInfo
from lare_desktop.core.text import printable
from lare_desktop.gui import display
from lare_desktop.gui.view_model import Record


def detail_rows(photo: PhotoInfo, date: datetime) -> list[Record]:
    """Each is {icon, title, text}."""
    about, place = photo.metadata, photo.place
    position = ""
    if about.latitude is not None and about.longitude is not None:
        position = f"{about.latitude:.4f}, {about.longitude:.4f}"
    pixels = f"{about.width} × {about.height}"
    clock = QCoreApplication.translate("details", "File date")
    rows = [
        ("taken", display.when(date), display.when(date, "dddd, HH:mm") if about.taken else clock),
        ("place", place or position, position if place else ""),
        ("camera", printable(about.camera or ""), ""),
        ("type", pixels, f"{about.format.upper()}  ·  {display.data_size(photo.size)}"),
        ("folder", display.file_name(photo.path), display.parent_folder(photo.path)),
    ]
    return [{"icon": icon, "title": title, "text": text} for icon, title, text in rows if title]
