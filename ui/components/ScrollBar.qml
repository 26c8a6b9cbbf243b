import QtQuick
import QtQuick.Templates as T
import Lare

T.ScrollBar {
    id: bar

    implicitWidth: 14
    padding: 4
    minimumSize: Math.min(40 / Math.max(height, 1), 1)
    visible: size < 1
    hoverEnabled: true

    contentItem: Rectangle {
        radius: width / 2
        color: bar.pressed || bar.hovered ? Theme.muted : Qt.alpha(Theme.text, 0.24)
    }
}
