pragma ComponentBehavior: Bound
import QtQuick
import Lare

// Outlines `area` and dims the rest of `photo`. Both are in fractions of this item.
Item {
    id: spotlight

    property rect area
    property rect photo: Qt.rect(0, 0, 1, 1)
    property alias outline: line.ink
    property alias clearance: line.clearance
    property color dimming: Theme.dimming
    // Just inside the line, so that its round corners leave nothing undimmed.
    readonly property int x0: line.x + 1
    readonly property int y0: line.y + 1
    readonly property int x1: line.x + line.width - 1
    readonly property int y1: line.y + line.height - 1

    anchors.fill: parent
    visible: area.width > 0

    component Shade: Rectangle {
        property real x0: 0
        property real y0: 0
        property real x1: spotlight.width
        property real y1: spotlight.height

        x: Math.max(x0, Math.round(spotlight.photo.left * spotlight.width))
        y: Math.max(y0, Math.round(spotlight.photo.top * spotlight.height))
        width: Math.max(Math.min(x1, Math.round(spotlight.photo.right * spotlight.width)) - x, 0)
        height: Math.max(Math.min(y1, Math.round(spotlight.photo.bottom * spotlight.height)) - y, 0)
        color: spotlight.dimming
    }

    Shade {
        y1: spotlight.y0
    }
    Shade {
        y0: spotlight.y1
    }
    Shade {
        y0: spotlight.y0
        x1: spotlight.x0
        y1: spotlight.y1
    }
    Shade {
        x0: spotlight.x1
        y0: spotlight.y0
        y1: spotlight.y1
    }
    Outline {
        id: line

        area: spotlight.area
    }
}
