pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lare
import "../../components"

Rectangle {
    id: welcome

    readonly property bool fetching: App.download.state !== "idle"

    objectName: "welcome"
    color: Theme.canvas

    ScrollColumn {
        visible: App.models.model !== ""
        anchors.centerIn: parent
        anchors.verticalCenterOffset: -Math.min((parent.height - height) / 2, 24)
        width: Math.min(500, parent.width)
        height: Math.min(implicitHeight, parent.height)

        Image {
            Layout.alignment: Qt.AlignHCenter
            source: Theme.icon("lare")
            sourceSize: Qt.size(96, 96)
        }
        Heading {
            Layout.topMargin: 6
            horizontalAlignment: Text.AlignHCenter
            text: qsTr("Find anything you’ve photographed")
            wrapMode: Text.Wrap
            font.pixelSize: Theme.hero - 6
            font.weight: Font.Bold
            font.letterSpacing: -0.6
        }
        Note {
            Layout.bottomMargin: 18
            horizontalAlignment: Text.AlignHCenter
            text: qsTr("Type a few words, and LARE shows you the photo and the very spot, however small.")
            font.pixelSize: Theme.large
        }

        Card {
            visible: !welcome.fetching

            Repeater {
                model: App.folders.watched

                Choice {
                    required property var modelData

                    enabled: false
                    text: modelData.name
                    note: modelData.path
                    on: true
                }
            }
            Repeater {
                model: App.welcome.folders.length

                Choice {
                    required property int index
                    readonly property var folder: App.welcome.folders[index]

                    text: folder?.name ?? ""
                    note: folder?.path ?? ""
                    on: folder?.chosen ?? false
                    onClicked: App.welcome.toggle(index)
                }
            }
            Button {
                id: choose

                Layout.fillWidth: true
                implicitHeight: 42
                flat: true
                glyph: "plus"
                text: App.welcome.folders.length + App.folders.watched.length ? qsTr("Add another folder…") : qsTr("Choose a folder of photos…")
                onClicked: App.welcome.choose_folder()
            }
        }
        Card {
            visible: !welcome.fetching && !(App.models.installed && App.detector.installed)

            Choice {
                enabled: false
                visible: !App.models.installed
                text: qsTr("Search model")
                note: qsTr("Understands your words and your photos")
                aside: App.models.size
                on: true
            }
            Choice {
                visible: !App.detector.installed
                text: qsTr("Object detector")
                note: qsTr("Finds more small things, and boxes them closely")
                aside: App.detector.size
                on: App.welcome.with_detector
                onClicked: App.welcome.toggle_detector()
            }
        }
        Button {
            id: start

            objectName: "start"
            Layout.fillWidth: true
            Layout.topMargin: 6
            implicitHeight: 44
            radius: 12
            visible: !welcome.fetching
            enabled: App.welcome.can_start
            focus: true
            primary: true
            font.pixelSize: Theme.body + 1
            text: App.welcome.download_size ? qsTr("Download %1 and start").arg(App.welcome.download_size) : qsTr("Start")
            onClicked: App.welcome.start(false)
        }
        DownloadCard {}
        Note {
            Layout.topMargin: 4
            horizontalAlignment: Text.AlignHCenter
            text: !App.welcome.download_size ? qsTr("Your photos never leave this computer, and are never changed.") : qsTr("After this download, LARE works offline. Your photos never leave this computer, and are never changed.")
        }
        Button {
            Layout.alignment: Qt.AlignHCenter
            visible: !App.models.installed && App.welcome.can_start && !["running", "cancelling"].includes(App.download.state)
            flat: true
            text: qsTr("I have the model in a folder…")
            onClicked: App.welcome.start(true)
        }
    }
}
