import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Lare

// A row with a round check mark. It shows `on`, which stays its owner's to change.
T.Button {
    id: choice

    property string note
    property string aside
    property bool on

    Layout.fillWidth: true
    implicitHeight: implicitContentHeight + 18
    horizontalPadding: 12
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.role: Accessible.CheckBox
    Accessible.name: text
    Accessible.description: note
    Accessible.checked: on

    contentItem: RowLayout {
        spacing: 12

        CheckMark {
            on: choice.on
        }
        Titled {
            title: choice.text
            note: choice.note
        }
        Label {
            text: choice.aside
            color: Theme.muted
            font.pixelSize: Theme.small
        }
    }
    background: Rectangle {
        radius: Theme.radius
        color: choice.hovered ? Theme.fill : "transparent"

        FocusRing {
            anchors.margins: 0
            visible: choice.visualFocus
        }
    }
}
