"""Drawing a heat map."""

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QColor, QImage

from lare_desktop.gui import display

_HEAT_PIXELS = 192  # enough that no step shows once it is stretched over the photo


def heat_url(grey: bytes, width: int, height: int) -> str:
    """A veil that is dark where the query fits least and glows where it fits best."""
    smooth = QImage(grey, width, height, width, QImage.Format.Format_Grayscale8).scaled(
        _HEAT_PIXELS, _HEAT_PIXELS, mode=Qt.TransformationMode.SmoothTransformation
    )
    veil = smooth.convertToFormat(QImage.Format.Format_Grayscale8)
    veil.reinterpretAsFormat(QImage.Format.Format_Indexed8)
    veil.setColorTable([_heat_colour(level / 255) for level in range(256)])
    png = QBuffer()
    veil.save(png, "PNG")  # type: ignore[call-overload]
    return display.image_url(bytes(png.data().data()), "png")


def _heat_colour(heat: float) -> int:
    glow = heat**2
    return QColor.fromRgbF(glow, 0.66 * glow**1.5, 0.04, 0.62 - 0.14 * glow).rgba()
