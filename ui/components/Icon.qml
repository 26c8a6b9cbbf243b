import QtQuick
import QtQuick.Controls.impl
import Lare

ColorImage {
    property string name
    property int size: 20

    source: Theme.icon(name)
    sourceSize: Qt.size(size, size)
    color: Theme.text
}
