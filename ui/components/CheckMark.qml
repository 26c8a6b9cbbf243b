import QtQuick
import Lare

Rectangle {
    id: mark

    property bool on: true

    implicitWidth: 20
    implicitHeight: 20
    radius: width / 2
    color: on ? Theme.accent : "transparent"
    border.width: on ? 0 : 1.5
    border.color: Theme.faint

    Icon {
        anchors.centerIn: parent
        visible: mark.on
        name: "check"
        size: 14
        color: Theme.textOnAccent
    }
}
