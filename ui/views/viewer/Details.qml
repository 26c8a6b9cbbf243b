import QtQuick
import QtQuick.Layouts
import Lare
import "../../components"

ScrollColumn {
    objectName: "details"
    padding: Theme.margin
    topPadding: 4
    spacing: 18

    Heading {
        text: qsTr("Details")
        font.pixelSize: Theme.large
    }
    Repeater {
        model: App.viewer.details

        RowLayout {
            id: row

            required property var modelData

            spacing: 12

            Icon {
                Layout.alignment: Qt.AlignTop
                name: row.modelData.icon
                size: 18
                color: Theme.muted
            }
            Titled {
                title: row.modelData.title
                note: row.modelData.text
            }
        }
    }
    Button {
        Layout.fillWidth: true
        Layout.topMargin: 4
        text: qsTr("Show in folder")
        onClicked: App.files.reveal()
    }
    Button {
        Layout.fillWidth: true
        Layout.topMargin: -10
        visible: App.viewer.files > 1
        text: qsTr("Open the stack of %1").arg(App.viewer.files)
        onClicked: {
            App.browser.open_stack();
            App.viewer.close();
        }
    }
}
