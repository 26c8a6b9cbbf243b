import QtQuick
import QtQuick.Templates as T
import Lare

// Shows `on`, which stays its owner's to change.
T.Button {
    id: control

    property bool on

    implicitWidth: 40
    implicitHeight: 24
    focusPolicy: Qt.TabFocus
    Accessible.role: Accessible.CheckBox
    Accessible.name: text
    Accessible.checked: on

    background: Rectangle {
        radius: height / 2
        color: control.on ? Theme.accent : Theme.pressed

        Rectangle {
            x: control.on ? parent.width - width - 2 : 2
            y: 2
            width: 20
            height: 20
            radius: 10
            color: "white"

            Behavior on x {
                NumberAnimation {
                    duration: Theme.quick
                }
            }
        }
        FocusRing {
            visible: control.visualFocus
        }
    }
}
