import QtQuick
import QtQuick.Layouts
import Lare

// A column of rows on a quiet background.
Rectangle {
    id: card

    default property alias rows: column.data
    property int padding: 4
    property alias spacing: column.spacing

    Layout.fillWidth: true
    implicitHeight: column.implicitHeight + 2 * padding
    radius: 12
    color: Qt.alpha(Theme.text, 0.04)

    ColumnLayout {
        id: column

        x: card.padding
        y: card.padding
        width: card.width - 2 * card.padding
        spacing: 0
    }
}
