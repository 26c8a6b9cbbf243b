pragma ComponentBehavior: Bound
import QtQuick
import Lare
import "../../components"

// Conditions that are on offer, or else are applied and can be taken back.
Row {
    id: row

    property alias title: title.text
    property var chips: []
    property bool applied: false

    signal chosen(int index)

    spacing: 6

    Label {
        id: title

        height: 28
        rightPadding: 2
        color: Theme.muted
        font.pixelSize: Theme.body - 1
    }
    Repeater {
        model: row.chips

        Chip {
            required property var modelData
            required property int index

            objectName: row.applied ? "reading" : "suggestion"
            text: modelData.negated ? qsTr("not %1").arg(modelData.value) : modelData.value
            glyph: modelData.icon
            on: row.applied
            removable: row.applied
            onClicked: row.chosen(index)
        }
    }
}
