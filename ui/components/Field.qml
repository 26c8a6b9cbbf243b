pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Lare

T.TextField {
    id: field

    implicitWidth: 160
    implicitHeight: Theme.control
    leftPadding: 10
    rightPadding: 10
    verticalAlignment: TextInput.AlignVCenter
    color: Theme.text
    selectionColor: Theme.accent
    selectedTextColor: Theme.textOnAccent
    font.family: Application.font.family
    font.pixelSize: Theme.body - 1
    Accessible.name: placeholderText

    // It blinks only for a while, since each blink redraws the window of an idle app.
    cursorDelegate: Rectangle {
        width: 2
        radius: 1
        color: Theme.accentText
        visible: field.cursorVisible && field.selectedText === "" && blink.count % 2 === 0
        onXChanged: blink.count = 0

        Timer {
            id: blink

            property int count: 0

            interval: 550
            repeat: true
            running: field.cursorVisible && count < 8
            onTriggered: count++
        }
    }
    background: Rectangle {
        radius: Theme.radius
        color: Theme.fill
        border.width: field.activeFocus ? 1.5 : 0
        border.color: Theme.accent
    }

    Label {
        x: field.leftPadding + 1
        width: field.width - x - field.rightPadding
        height: field.height
        visible: field.length === 0 && field.preeditText === ""
        text: field.placeholderText
        color: Theme.muted
        font.pixelSize: field.font.pixelSize
        Accessible.ignored: true
    }
}
