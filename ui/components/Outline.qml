import QtQuick
import Lare

// A line around `area`, which is in fractions of its parent. It lies outside the thing where the
// parent has room, and is never too small to be seen.
Rectangle {
    id: outline

    property rect area
    property int clearance: 0 // kept from the parent's edges
    property color ink: Theme.accent
    readonly property size room: Qt.size(parent?.width ?? 0, parent?.height ?? 0)
    readonly property real across: Math.max(area.width * room.width + 2 * border.width, Theme.leastBox)
    readonly property real down: Math.max(area.height * room.height + 2 * border.width, Theme.leastBox)
    readonly property point centre: Qt.point((area.x + area.width / 2) * room.width, (area.y + area.height / 2) * room.height)

    x: Math.max(Math.round(centre.x - across / 2), clearance)
    y: Math.max(Math.round(centre.y - down / 2), clearance)
    width: Math.min(Math.round(centre.x + across / 2), room.width - clearance) - x
    height: Math.min(Math.round(centre.y + down / 2), room.height - clearance) - y
    radius: 4
    color: "transparent"
    border.width: 2
    border.color: ink

    // Sets the line off from a photo of its own colour.
    Rectangle {
        anchors.fill: parent
        anchors.margins: -1
        radius: outline.radius + 1
        color: "transparent"
        border.color: Theme.dimming
    }
}
