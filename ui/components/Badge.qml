import QtQuick
import Lare

// A small label that stays legible over any photo.
Rectangle {
    id: badge

    property alias glyph: icon.name
    property alias text: label.text
    property color ink: "white"

    implicitWidth: row.implicitWidth + (text ? 14 : 8)
    implicitHeight: 22
    radius: 6
    color: Theme.badge

    Row {
        id: row

        anchors.centerIn: parent
        spacing: 4

        Icon {
            id: icon

            anchors.verticalCenter: parent.verticalCenter
            visible: name !== ""
            size: 14
            color: badge.ink
        }
        Label {
            id: label

            visible: text !== ""
            color: badge.ink
            font.pixelSize: Theme.small
            font.weight: Font.Medium
        }
    }
}
