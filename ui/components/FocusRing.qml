import QtQuick
import Lare

Rectangle {
    anchors.fill: parent
    anchors.margins: -3
    radius: ((parent as Rectangle)?.radius ?? Theme.radius) + 3
    color: "transparent"
    border.width: 2
    border.color: Theme.accentText
}
