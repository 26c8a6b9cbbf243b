pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lare
import "../../components"

ScrollColumn {
    topPadding: 4

    Note {
        text: qsTr("LARE watches these folders and everything inside them. It never changes your files.")
    }
    Card {
        visible: App.folders.watched.length > 0

        Repeater {
            model: App.folders.watched.length

            RowLayout {
                id: row

                required property int index
                readonly property var folder: App.folders.watched[index] ?? {
                    name: "",
                    path: "",
                    online: true,
                    photos: ""
                }

                Layout.margins: 8
                Layout.leftMargin: 12
                spacing: 12

                Icon {
                    name: row.folder.online ? "folder" : "offline"
                    color: Theme.muted
                }
                Titled {
                    title: row.folder.name
                    note: [row.folder.online ? "" : qsTr("Offline"), row.folder.photos, row.folder.path].filter(Boolean).join("  ·  ")
                }
                Button {
                    implicitHeight: 30
                    visible: !row.folder.online
                    text: qsTr("Locate…")
                    onClicked: App.folders.relocate(row.index)
                }
                IconButton {
                    objectName: "removeFolder"
                    implicitHeight: 30
                    text: qsTr("Remove this folder")
                    glyph: "close"
                    glyphSize: 17
                    Accessible.name: qsTr("Remove %1").arg(row.folder.name)
                    onClicked: App.folders.remove(row.index)
                }
            }
        }
    }
    Button {
        glyph: "plus"
        text: qsTr("Add a folder…")
        onClicked: App.folders.choose()
    }

    Heading {
        Layout.topMargin: 20
        text: qsTr("Leave out")
    }
    Note {
        text: qsTr("Names of files or folders to skip. A * stands for anything, as in Screenshot* or *.gif.")
    }
    RowLayout {
        spacing: 8

        Field {
            id: pattern

            objectName: "exclusionField"
            Layout.fillWidth: true
            placeholderText: qsTr("A name or pattern")
            onAccepted: {
                App.settings.add_exclusion(text);
                clear();
            }
        }
        Button {
            enabled: pattern.text.trim() !== ""
            text: qsTr("Leave out")
            onClicked: pattern.accepted()
        }
    }
    Flow {
        Layout.fillWidth: true
        spacing: 6

        Repeater {
            model: App.settings.exclusions

            Chip {
                required property string modelData

                text: modelData
                removable: true
                onClicked: App.settings.remove_exclusion(modelData)
            }
        }
    }
}
