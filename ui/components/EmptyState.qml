import QtQuick
import QtQuick.Layouts
import Lare

// Stands where photos would be. Its children are buttons.
ColumnLayout {
    id: empty

    default property alias buttons: buttons.data
    property string glyph
    property bool busy: false
    property alias title: title.text
    property alias text: note.text

    anchors.centerIn: parent
    anchors.verticalCenterOffset: -40
    width: Math.min(440, parent.width - 48)
    spacing: 8

    Rectangle {
        Layout.alignment: Qt.AlignHCenter
        Layout.bottomMargin: 10
        implicitWidth: 68
        implicitHeight: 68
        radius: 34
        color: Theme.fill

        Icon {
            anchors.centerIn: parent
            visible: !empty.busy
            name: empty.glyph
            size: 30
            color: Theme.muted
        }
        ProgressRing {
            anchors.centerIn: parent
            visible: empty.busy
            width: 28
            height: 28
        }
    }
    Heading {
        id: title

        horizontalAlignment: Text.AlignHCenter
        font.pixelSize: Theme.title - 2
    }
    Note {
        id: note

        horizontalAlignment: Text.AlignHCenter
        font.pixelSize: Theme.body
    }
    RowLayout {
        id: buttons

        Layout.alignment: Qt.AlignHCenter
        Layout.topMargin: 12
        spacing: 8
    }
}
