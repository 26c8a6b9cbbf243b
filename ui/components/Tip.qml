import QtQuick
import QtQuick.Templates as T
import Lare

T.ToolTip {
    id: tip

    property string keys

    x: Math.round((parent.width - width) / 2)
    y: parent.height + 8
    implicitWidth: implicitContentWidth + leftPadding + rightPadding
    implicitHeight: 28
    horizontalPadding: 10
    margins: 8
    delay: 550
    closePolicy: T.Popup.CloseOnPressOutsideParent

    contentItem: Row {
        spacing: 8

        Label {
            height: parent.height
            text: tip.text
            color: Theme.canvas
            font.pixelSize: Theme.small
        }
        Label {
            height: parent.height
            visible: tip.keys !== ""
            text: Theme.keys(tip.keys)
            color: Theme.faint
            font.pixelSize: Theme.small
        }
    }
    background: Rectangle {
        radius: 7
        color: Theme.text
    }
}
