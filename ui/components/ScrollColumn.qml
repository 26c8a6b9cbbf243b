import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T

// A column that scrolls when it must, and follows the keyboard's focus.
Flickable {
    id: flickable

    default property alias rows: column.data
    property alias spacing: column.spacing
    property int padding: 24
    property int topPadding: padding
    readonly property Item focused: Window.activeFocusItem

    implicitHeight: contentHeight
    contentHeight: column.implicitHeight + topPadding + padding
    clip: true
    boundsBehavior: Flickable.StopAtBounds
    acceptedButtons: Qt.NoButton
    T.ScrollBar.vertical: ScrollBar {}

    onFocusedChanged: {
        let ancestor = focused;
        while (ancestor && ancestor !== column)
            ancestor = ancestor.parent;
        if (ancestor) {
            const top = focused.mapToItem(contentItem, 0, 0).y;
            contentY = Math.max(Math.min(contentY, top - topPadding), top + focused.height + padding - height, 0);
        }
    }

    ColumnLayout {
        id: column

        x: flickable.padding
        y: flickable.topPadding
        width: flickable.width - 2 * flickable.padding
        spacing: 10
    }
}
