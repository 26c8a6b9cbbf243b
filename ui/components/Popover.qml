import QtQuick
import QtQuick.Templates as T

T.Popup {
    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    margins: 12
    padding: 18
    closePolicy: T.Popup.CloseOnEscape | T.Popup.CloseOnPressOutsideParent
    background: Surface {}
}
