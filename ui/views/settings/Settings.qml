pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lare
import "../../components"

Sheet {
    id: sheet

    property string page: "folders"
    readonly property var pages: ({
            "folders": [qsTr("Folders"), "folder", "Folders.qml"],
            "search": [qsTr("Search model"), "search", "Model.qml"],
            "general": [qsTr("General"), "settings", "General.qml"],
            "failures": [qsTr("Unreadable files"), "warning", "Failures.qml"],
            "keys": [qsTr("Keyboard"), "keyboard", "Keyboard.qml"]
        })

    objectName: "settings"
    width: Math.min(840, parent.width - 40)
    height: Math.min(640, parent.height - 56)
    padding: 0

    contentItem: Item {
        Rectangle {
            id: sidebar

            width: 200
            height: parent.height
            topLeftRadius: 14
            bottomLeftRadius: 14
            color: Qt.alpha(Theme.text, 0.035)

            ColumnLayout {
                x: 10
                y: 22
                width: parent.width - 20
                spacing: 2

                Label {
                    Layout.leftMargin: 10
                    Layout.bottomMargin: 10
                    text: qsTr("Settings")
                    color: Theme.muted
                    font.pixelSize: Theme.body - 1
                    font.weight: Font.DemiBold
                }
                Repeater {
                    model: Object.keys(sheet.pages)

                    MenuItem {
                        id: tab

                        required property string modelData

                        Layout.fillWidth: true
                        implicitHeight: 36
                        focusPolicy: Qt.TabFocus
                        text: sheet.pages[modelData][0]
                        glyph: sheet.pages[modelData][1]
                        highlighted: sheet.page === modelData
                        Accessible.role: Accessible.PageTab
                        onTriggered: sheet.page = modelData

                        FocusRing {
                            anchors.margins: -1
                            radius: 8
                            visible: tab.visualFocus
                        }
                    }
                }
            }
        }

        Heading {
            x: sidebar.width + 24
            height: 60
            text: sheet.pages[sheet.page][0]
            font.pixelSize: Theme.title - 2
        }
        Loader {
            anchors.fill: parent
            anchors.leftMargin: sidebar.width
            anchors.topMargin: 56
            anchors.bottomMargin: 1
            source: sheet.pages[sheet.page][2]
        }
        IconButton {
            x: parent.width - width - 14
            y: 13
            text: qsTr("Close")
            glyph: "close"
            onClicked: sheet.close()
        }
    }
}
