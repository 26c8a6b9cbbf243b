pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lare
import "../../components"

ColumnLayout {
    id: row

    required property int index
    readonly property var folder: App.folders.watched[index] ?? {
        name: "",
        path: "",
        online: true,
        photos: "",
        rescanned: false,
        absent: []
    }

    Layout.margins: 8
    Layout.leftMargin: 12
    spacing: 6

    RowLayout {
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
    Note {
        Layout.leftMargin: 32
        visible: row.folder.rescanned
        text: qsTr("Changes here are found by looking now and then, so they may take a while to show.")
        font.pixelSize: Theme.small
    }
    Repeater {
        model: row.folder.absent

        RowLayout {
            id: drive

            required property var modelData

            Layout.leftMargin: 32
            spacing: 12

            Note {
                text: drive.modelData.text
                font.pixelSize: Theme.small
            }
            Button {
                implicitHeight: 28
                text: qsTr("Forget…")
                onClicked: App.folders.forget_drive(drive.modelData.number)
            }
        }
    }
}
