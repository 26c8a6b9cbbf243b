import QtQuick
import QtQuick.Layouts
import Lare

Rectangle {
    id: bar

    property real fraction: -1 // -1 when unknown
    property real sweep: 0

    Layout.fillWidth: true
    implicitHeight: 6
    radius: 3
    color: Theme.hover
    Accessible.role: Accessible.ProgressBar
    Accessible.name: fraction < 0 ? qsTr("Working") : qsTr("%1 percent").arg(Math.round(fraction * 100))

    Rectangle {
        x: bar.fraction < 0 ? (bar.width - width) * (1 - Math.cos(bar.sweep)) / 2 : 0
        width: Math.max(bar.width * (bar.fraction < 0 ? 0.25 : bar.fraction), height)
        height: parent.height
        radius: 3
        color: Theme.accent
    }

    // Redrawn in steps: a full frame rate would take processor time from the work being shown.
    Timer {
        interval: 70
        repeat: true
        running: bar.visible && bar.fraction < 0
        onTriggered: bar.sweep += 0.12
    }
}
