pragma ComponentBehavior: Bound
import QtQuick
import Lare

// A raised panel. Its shadow is a pile of rectangles, since shader effects need a GPU.
Rectangle {
    id: surface

    color: Theme.raised
    radius: 14

    Repeater {
        model: 8

        Rectangle {
            required property int index
            readonly property int spread: 1 + index * 2

            x: -spread
            y: index * 0.8 - spread
            z: -1
            width: surface.width + 2 * spread
            height: surface.height + 2 * spread
            radius: surface.radius + spread
            color: Qt.rgba(0, 0, 0, (Theme.dark ? 0.05 : 0.022) * (1 - index / 10))
        }
    }

    Rectangle {
        anchors.fill: parent
        radius: surface.radius
        color: "transparent"
        border.color: Theme.line
    }
}
