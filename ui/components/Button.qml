pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Lare

T.Button {
    id: button

    property string glyph
    property int glyphSize: iconOnly ? 20 : 17
    property bool iconOnly: false
    property bool primary: false
    property bool on: false // lit, for a mode that is in force
    property string keys
    property int radius: Theme.radius
    property color ink: primary && enabled ? Theme.textOnAccent : on ? Theme.accentText : flat && !hovered ? Theme.muted : Theme.text

    implicitWidth: iconOnly ? implicitHeight : implicitContentWidth + leftPadding + rightPadding
    implicitHeight: Theme.control
    horizontalPadding: iconOnly ? 0 : flat ? 10 : 14
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    opacity: enabled ? 1 : 0.4
    font.pixelSize: Theme.body - 1
    Accessible.name: text
    Keys.onReturnPressed: click()
    Keys.onEnterPressed: click()

    contentItem: Item {
        implicitWidth: row.implicitWidth

        Row {
            id: row

            anchors.centerIn: parent
            spacing: 7

            Icon {
                anchors.verticalCenter: parent.verticalCenter
                visible: button.glyph !== ""
                name: button.glyph
                size: button.glyphSize
                color: button.ink
            }
            Label {
                anchors.verticalCenter: parent.verticalCenter
                visible: !button.iconOnly
                text: button.text
                color: button.ink
                font.pixelSize: button.font.pixelSize
                font.weight: button.primary ? Font.DemiBold : Font.Medium
                Accessible.ignored: true
            }
        }
    }
    background: Rectangle {
        radius: button.radius
        color: {
            if (button.primary && button.enabled)
                return button.down ? Qt.darker(Theme.accent, 1.08) : button.hovered ? Qt.lighter(Theme.accent, 1.08) : Theme.accent;
            if (button.on)
                return Theme.accentWash;
            return button.down ? Theme.pressed : button.hovered ? Theme.hover : button.flat ? "transparent" : Theme.fill;
        }

        FocusRing {
            visible: button.visualFocus
        }
    }

    Loader {
        anchors.fill: parent
        active: (button.iconOnly || button.keys !== "") && button.hovered && !button.down
        sourceComponent: Item {
            Tip {
                visible: true
                text: button.text
                keys: button.keys
            }
        }
    }
}
