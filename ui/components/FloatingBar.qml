import QtQuick
import QtQuick.Layouts

// A row of controls that floats over the photos.
Surface {
    default property alias controls: row.data

    implicitWidth: row.implicitWidth + 14
    implicitHeight: 48

    MouseArea {
        anchors.fill: parent
        acceptedButtons: Qt.AllButtons
        hoverEnabled: true // keeps the pointer from the photos beneath
    }
    RowLayout {
        id: row

        anchors.centerIn: parent
        spacing: 2
    }
}
