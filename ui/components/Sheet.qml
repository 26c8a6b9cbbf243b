import QtQuick
import QtQuick.Templates as T
import Lare

// A modal panel in the middle of the window.
Popover {
    parent: T.Overlay.overlay
    anchors.centerIn: parent
    padding: 24
    modal: true
    focus: true
    closePolicy: T.Popup.CloseOnEscape | T.Popup.CloseOnPressOutside

    T.Overlay.modal: Rectangle {
        color: Theme.scrim
    }
}
