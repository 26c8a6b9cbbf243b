import QtQuick
import QtQuick.Layouts
import Lare
import "../../components"

Popover {
    id: popup

    signal sheetWanted(string page)

    x: parent.width - width + 66
    y: parent.height + 10
    width: 340
    focus: true

    component Total: RowLayout {
        id: total

        property alias text: label.text
        property int count

        visible: count > 0

        Note {
            id: label
        }
        Label {
            text: Theme.number(total.count)
            font.pixelSize: Theme.body - 1
            font.features: ({
                    "tnum": 1
                })
        }
    }

    contentItem: ColumnLayout {
        spacing: 8

        RowLayout {
            Heading {
                text: App.indexing.headline
                font.pixelSize: Theme.large
            }
            Button {
                objectName: "pauseButton"
                implicitHeight: 30
                horizontalPadding: 11
                focus: true
                text: App.settings.paused ? qsTr("Resume") : qsTr("Pause")
                glyph: App.settings.paused ? "play" : "pause"
                glyphSize: 15
                onClicked: App.settings.set_paused(!App.settings.paused)
            }
        }
        Note {
            text: App.indexing.explanation
        }
        ProgressBar {
            Layout.topMargin: 6
            visible: App.indexing.counts !== ""
            fraction: Math.max(App.indexing.fraction, 0)
        }
        RowLayout {
            visible: App.indexing.counts !== ""

            Note {
                text: App.indexing.counts
                font.pixelSize: Theme.small
            }
            Label {
                text: App.indexing.time_left
                color: Theme.muted
                font.pixelSize: Theme.small
            }
        }
        Button {
            Layout.fillWidth: true
            visible: App.indexing.state === "on_battery"
            text: qsTr("Index on battery too")
            onClicked: App.settings.set_pause_on_battery(false)
        }
        Button {
            Layout.fillWidth: true
            visible: !App.models.installed && App.download.state === "idle"
            primary: true
            text: qsTr("Download the model (%1)").arg(App.models.size)
            onClicked: App.models.download()
        }
        DownloadCard {}
        Card {
            Layout.topMargin: 6
            padding: 12
            spacing: 6

            Total {
                visible: true
                text: qsTr("Searchable photos")
                count: App.settings.indexed
            }
            Total {
                text: qsTr("On drives that are offline")
                count: App.settings.offline
            }
            Total {
                text: qsTr("Waiting")
                count: App.settings.pending
            }
            Total {
                text: qsTr("Only in the cloud, left there")
                count: App.settings.placeholders
            }
            Total {
                text: qsTr("Videos, passed over")
                count: App.settings.videos
            }
        }
        Button {
            objectName: "failuresButton"
            Layout.fillWidth: true
            visible: App.settings.failed > 0
            glyph: "warning"
            text: App.settings.failed === 1 ? qsTr("1 file could not be read") : qsTr("%1 files could not be read").arg(Theme.number(App.settings.failed))
            onClicked: {
                popup.close();
                popup.sheetWanted("failures");
            }
        }
    }
}
