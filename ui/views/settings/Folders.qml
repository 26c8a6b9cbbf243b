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

            FolderRow {}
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
