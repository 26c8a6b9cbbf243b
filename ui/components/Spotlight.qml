import QtQuick
import Lare

// Outlines `area`, which is in fractions of this item, and dims all else.
Item {
    id: spotlight

    property rect area
    property color outline: Theme.accent
    property color dimming: Theme.dimming
    readonly property int x0: Math.round(area.left * width)
    readonly property int y0: Math.round(area.top * height)
    readonly property int x1: Math.round(area.right * width)
    readonly property int y1: Math.round(area.bottom * height)

    anchors.fill: parent
    visible: area.width > 0

    Rectangle {
        width: parent.width
        height: spotlight.y0
        color: spotlight.dimming
    }
    Rectangle {
        y: spotlight.y1
        width: parent.width
        height: parent.height - y
        color: spotlight.dimming
    }
    Rectangle {
        y: spotlight.y0
        width: spotlight.x0
        height: spotlight.y1 - y
        color: spotlight.dimming
    }
    Rectangle {
        x: spotlight.x1
        y: spotlight.y0
        width: parent.width - x
        height: spotlight.y1 - y
        color: spotlight.dimming
    }
    Rectangle {
        x: Math.max(spotlight.x0 - 1, 0)
        y: Math.max(spotlight.y0 - 1, 0)
        width: Math.min(spotlight.x1 + 1, parent.width) - x
        height: Math.min(spotlight.y1 + 1, parent.height) - y
        radius: 4
        color: "transparent"
        border.width: 2
        border.color: spotlight.outline
    }
}
