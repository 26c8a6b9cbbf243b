import QtQuick
import QtQuick.Layouts
import Lare

// Secondary text that wraps.
Label {
    Layout.fillWidth: true
    visible: text !== ""
    color: Theme.muted
    font.pixelSize: Theme.body - 1
    wrapMode: Text.Wrap
    lineHeight: 1.15
}
