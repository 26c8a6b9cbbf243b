import QtQuick
import QtQuick.Layouts
import Lare

// An upright hairline between groups of buttons.
Rectangle {
    Layout.leftMargin: 6
    Layout.rightMargin: 6
    implicitWidth: 1
    implicitHeight: 18
    color: Theme.pressed
}
