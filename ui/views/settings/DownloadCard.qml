import QtQuick
import QtQuick.Layouts
import Lare
import "../../components"

Card {
    id: card

    readonly property bool stopped: App.download.state === "failed" || App.download.state === "cancelled"

    visible: App.download.state !== "idle"
    padding: 16
    spacing: 12

    RowLayout {
        spacing: 8

        Titled {
            title: App.download.headline
            note: App.download.detail
            noteColor: App.download.state === "failed" ? Theme.problem : Theme.muted
        }
        Button {
            visible: App.download.can_cancel
            text: qsTr("Cancel")
            onClicked: App.download.cancel()
        }
        Button {
            visible: card.stopped
            primary: true
            text: App.download.state === "failed" ? qsTr("Try again") : qsTr("Resume")
            onClicked: App.download.retry()
        }
        IconButton {
            visible: card.stopped
            text: qsTr("Dismiss")
            glyph: "close"
            onClicked: App.download.dismiss()
        }
    }
    ProgressBar {
        visible: !card.stopped
        fraction: App.download.fraction
    }
}
