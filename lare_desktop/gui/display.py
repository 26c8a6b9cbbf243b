"""Values in the forms that QML shows. Real paths never pass through QML."""

import base64
import os
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QDateTime, QLocale, QRectF

from lare_desktop.core.geometry import Box
from lare_desktop.core.text import printable
from lare_desktop.gui.grid.listing import UNDATED


def file_name(path: str | os.PathLike[str]) -> str:
    return printable(os.path.basename(path) or path)


def short_path(path: str | os.PathLike[str]) -> str:
    home = os.path.expanduser("~") + os.sep
    text = os.fspath(path)
    return printable("~" + os.sep + text[len(home) :] if text.startswith(home) else text)


def parent_folder(path: Path) -> str:
    return short_path(path.parent)


def rect(box: Box | None) -> QRectF:
    return QRectF(box.x0, box.y0, box.width, box.height) if box else QRectF()


def box_of(area: QRectF) -> Box:
    inside = area.normalized() & QRectF(0, 0, 1, 1)
    return Box(inside.left(), inside.top(), inside.right(), inside.bottom())


def image_url(data: bytes, kind: str = "jpeg") -> str:
    """For small images that are seldom made. The rest go through an ImageCache."""
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def when(moment: datetime, pattern: str = "d MMMM yyyy") -> str:
    if moment == UNDATED:
        return ""
    return QLocale().toString(QDateTime(*moment.timetuple()[:6]), pattern)


def number(count: int) -> str:
    locale = QLocale()
    locale.setNumberOptions(QLocale.NumberOption.DefaultNumberOptions)
    return locale.toString(count)


def data_size(size: int) -> str:
    decimals = 1 if 1e6 <= size < 1e7 or size >= 1e9 else 0
    return QLocale().formattedDataSize(size, decimals, QLocale.DataSizeFormat.DataSizeSIFormat)


def photo_count(count: int) -> str:
    if count == 1:
        return QCoreApplication.translate("display", "1 photo")
    return QCoreApplication.translate("display", "{} photos").format(number(count))


def duration(seconds: float) -> str:
    if seconds < 60:
        return QCoreApplication.translate("display", "less than a minute")
    if seconds < 90:
        return QCoreApplication.translate("display", "about a minute")
    if seconds < 90 * 60:
        return QCoreApplication.translate("display", "about {} minutes").format(round(seconds / 60))
    return QCoreApplication.translate("display", "about {} hours").format(round(seconds / 3600))
