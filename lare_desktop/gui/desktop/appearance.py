"""How Qt presents and draws the application. Set before the first window is made."""

import os
import sys

from PySide6.QtGui import QFontDatabase, QGuiApplication, QIcon
from PySide6.QtQuick import QQuickWindow, QSGRendererInterface
from PySide6.QtQuickControls2 import QQuickStyle

from lare_desktop.core.paths import shipped

_LINUX_FONTS = ("Inter", "Adwaita Sans")
_LINUX_GPU_DEVICES = ("/dev/dri", "/dev/nvidiactl", "/dev/dxg")


def dress_application() -> None:
    QGuiApplication.setApplicationName("lare")
    QGuiApplication.setApplicationDisplayName("LARE")
    QGuiApplication.setDesktopFileName("lare")
    QGuiApplication.setWindowIcon(QIcon(str(shipped("resources") / "icons" / "lare.svg")))
    QGuiApplication.setQuitOnLastWindowClosed(False)
    if QQuickStyle.name() != "Basic":
        QQuickStyle.setStyle("Basic")
    if sys.platform == "linux":  # macOS and Windows have a good interface font of their own
        font = QGuiApplication.font()
        font.setFamily(next(filter(QFontDatabase.hasFamily, _LINUX_FONTS), font.family()))
        QGuiApplication.setFont(font)
        # With no GPU, Qt's own software renderer is far quicker than emulated OpenGL.
        if not (QQuickWindow.sceneGraphBackend() or any(map(os.path.exists, _LINUX_GPU_DEVICES))):
            QQuickWindow.setGraphicsApi(QSGRendererInterface.GraphicsApi.Software)
