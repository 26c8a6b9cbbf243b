pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lare
import "../../components"

// The search field keeps the focus and passes its keys on.
Popover {
    id: popup

    property int current: -1
    readonly property int count: App.preferences.recent.length

    function step(rows: int): void {
        current = Math.min(Math.max(current + rows, -1), count);
    }

    function choose(index: int): void {
        close();
        if (index === count)
            App.preferences.forget_searches();
        else if (index >= 0)
            App.search.search_for(App.preferences.recent[index]);
    }

    y: parent.height + 8
    width: parent.width
    padding: 6
    onAboutToShow: current = -1

    contentItem: ColumnLayout {
        spacing: 0

        Repeater {
            model: [...App.preferences.recent, qsTr("Forget recent searches")]

            MenuItem {
                required property string modelData
                required property int index

                Layout.fillWidth: true
                text: modelData
                glyph: index < popup.count ? "recent" : "close"
                opacity: index < popup.count || highlighted ? 1 : 0.65
                focusPolicy: Qt.NoFocus
                highlighted: index === popup.current || hovered
                onTriggered: popup.choose(index)
            }
        }
    }
}
