pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Lare
import "../../components"

// The search field keeps the focus and passes its keys on.
Popover {
    id: popup

    readonly property var offers: App.completer.offers
    property int current: -1

    signal chosen(string query)

    function step(rows: int): void {
        current = Math.min(Math.max(current + rows, -1), offers.length - 1);
    }

    function choose(index: int): void {
        chosen(offers[index].query);
    }

    y: parent.height + 8
    width: parent.width
    padding: 6
    visible: offers.length > 0
    closePolicy: T.Popup.NoAutoClose
    onOffersChanged: current = -1

    contentItem: ColumnLayout {
        spacing: 0

        Repeater {
            model: popup.offers

            MenuItem {
                required property var modelData
                required property int index

                objectName: "completion"
                Layout.fillWidth: true
                text: modelData.label
                glyph: modelData.icon
                focusPolicy: Qt.NoFocus
                highlighted: index === popup.current || hovered
                onTriggered: popup.choose(index)
            }
        }
    }
}
