import QtQuick
import QtQuick.Templates as T
import Lare

T.MenuSeparator {
    implicitHeight: 11
    verticalPadding: 5
    horizontalPadding: 10

    contentItem: Rectangle {
        color: Theme.line
    }
}
