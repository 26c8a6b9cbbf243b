pragma ComponentBehavior: Bound
import QtQuick
import Lare

// One choice out of a few. Each option is {value, text}, and may have a glyph and keys.
Rectangle {
    id: segmented

    property var options: []
    property var value

    signal chosen(var value)

    implicitWidth: row.implicitWidth + 4
    implicitHeight: 30
    radius: Theme.radius
    color: Theme.fill

    Row {
        id: row

        anchors.centerIn: parent

        Repeater {
            model: segmented.options

            Button {
                id: option

                required property var modelData
                readonly property bool current: modelData.value === segmented.value

                implicitHeight: segmented.height - 4
                horizontalPadding: 11
                text: modelData.text
                glyph: modelData.glyph ?? ""
                glyphSize: 16
                keys: modelData.keys ?? ""
                ink: current || hovered ? Theme.text : Theme.muted
                Accessible.role: Accessible.RadioButton
                Accessible.checked: current
                onClicked: segmented.chosen(modelData.value)

                background: Rectangle {
                    radius: Theme.radius - 2
                    color: option.current ? Theme.thumb : "transparent"
                    border.color: option.current && !Theme.dark ? Theme.line : "transparent"

                    FocusRing {
                        visible: option.visualFocus
                    }
                }
            }
        }
    }
}
