import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Lare

T.Button {
    id: chip

    property string glyph
    property url picture
    property string note
    property bool on: false
    property bool removable: false
    property int widest: 220
    readonly property color ink: on ? Theme.accentText : Theme.text

    implicitWidth: Math.min(implicitContentWidth + leftPadding + rightPadding, widest)
    implicitHeight: 28
    leftPadding: thumbnail.visible ? 3 : glyph ? 8 : 10
    rightPadding: removable ? 7 : 10
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.name: removable ? qsTr("Remove %1").arg(text) : text
    Accessible.checkable: !removable
    Accessible.checked: on && !removable
    Keys.onReturnPressed: click()

    contentItem: RowLayout {
        spacing: 5

        Image {
            id: thumbnail

            Layout.preferredWidth: 22
            Layout.preferredHeight: 22
            visible: chip.picture.toString() !== ""
            source: chip.picture
            fillMode: Image.PreserveAspectCrop
            sourceSize: Qt.size(66, 66)
        }
        Icon {
            visible: chip.glyph !== "" && !thumbnail.visible
            name: chip.glyph
            size: 15
            color: chip.ink
        }
        Label {
            Layout.fillWidth: true
            text: chip.text
            color: chip.ink
            font.pixelSize: Theme.body - 1
            font.weight: Font.Medium
            Accessible.ignored: true
        }
        Label {
            visible: chip.note !== ""
            text: chip.note
            color: chip.on ? chip.ink : Theme.muted
            font.pixelSize: Theme.small
        }
        Icon {
            visible: chip.removable
            name: "close"
            size: 14
            color: chip.ink
        }
    }
    background: Rectangle {
        radius: 7
        color: chip.on ? Qt.alpha(Theme.accent, Theme.accentWash.a + (chip.hovered ? 0.08 : 0)) : chip.hovered ? Theme.hover : Theme.fill

        FocusRing {
            visible: chip.visualFocus
        }
    }
}
