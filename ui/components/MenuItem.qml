import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Lare

// An item that is not enabled takes no room.
T.MenuItem {
    id: item

    property string glyph
    property string keys

    implicitHeight: enabled ? 32 : 0
    visible: enabled
    horizontalPadding: 10
    hoverEnabled: true
    Accessible.name: text

    contentItem: RowLayout {
        spacing: 10

        Icon {
            name: item.glyph
            size: 17
            color: Theme.muted
        }
        Label {
            Layout.fillWidth: true
            text: item.text
            font.pixelSize: Theme.body - 1
            Accessible.ignored: true
        }
        Label {
            text: Theme.keys(item.keys)
            color: Theme.muted
            font.pixelSize: Theme.small
        }
    }
    background: Rectangle {
        radius: 7
        color: item.highlighted ? Theme.hover : "transparent"
    }
}
