import QtQuick
import QtQuick.Layouts
import Lare

// A line of text with a quieter one below it.
ColumnLayout {
    property alias title: title.text
    property alias note: note.text
    property alias noteColor: note.color

    Layout.fillWidth: true
    spacing: 2

    Label {
        id: title

        Layout.fillWidth: true
        font.weight: Font.Medium
        elide: Text.ElideMiddle
    }
    Note {
        id: note

        font.pixelSize: Theme.small
    }
}
