import QtQuick
import Lare
import "../../components"

// Says that the closer look is at work, or offers an order that would move tiles that are in use.
Row {
    spacing: 7

    ProgressRing {
        anchors.verticalCenter: parent.verticalCenter
        width: 15
        height: 15
        visible: looking.visible
    }
    Label {
        id: looking

        height: 28
        visible: App.closer.working && !App.browser.has_better_order
        text: qsTr("Looking closer")
        color: Theme.muted
        font.pixelSize: Theme.body - 1
    }
    Button {
        implicitHeight: 28
        horizontalPadding: 10
        visible: App.browser.has_better_order
        text: qsTr("Show better order")
        onClicked: App.browser.show_better_order()
    }
}
