pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lare
import "../../components"

Button {
    id: button

    readonly property string phase: App.indexing.state
    readonly property bool downloading: App.download.state === "running"
    readonly property bool stuck: ["error", "restarting", "needs_model"].includes(phase) || App.download.state === "failed"
    readonly property bool turning: downloading || (App.indexing.working && !stuck)

    signal sheetWanted(string page)

    function toggleDetails(): void {
        details.active = true;
        const popup = details.item as StatusDetails;
        popup.visible = !popup.visible;
    }

    objectName: "statusButton"
    flat: true
    text: {
        if (downloading || App.download.state === "failed")
            return App.download.headline;
        if (phase === "idle" && App.settings.failed)
            return qsTr("%1 unreadable").arg(Theme.number(App.settings.failed));
        return App.indexing.headline;
    }
    Accessible.name: qsTr("Indexing status: %1").arg(text)
    onClicked: toggleDetails()

    contentItem: RowLayout {
        spacing: 7

        ProgressRing {
            visible: button.turning
            fraction: button.downloading ? App.download.fraction : App.indexing.fraction
        }
        Icon {
            visible: !button.turning && button.text !== ""
            size: 18
            name: button.phase === "paused" ? "pause" : button.phase === "on_battery" ? "battery" : button.stuck || App.settings.failed ? "warning" : "done"
            color: button.stuck ? Theme.problem : button.ink
        }
        Label {
            text: button.text
            color: button.ink
            font.pixelSize: Theme.body - 1
            font.weight: Font.Medium
            Accessible.ignored: true
        }
    }

    Loader {
        id: details

        active: false
        sourceComponent: StatusDetails {
            parent: button
            onSheetWanted: page => button.sheetWanted(page)
        }
    }
}
