import QtQuick
import Lare
import "../components"

Item {
    EmptyState {
        objectName: "fault"
        glyph: "warning"
        title: qsTr("The library can’t be opened")
        text: App.shell.fault

        Button {
            text: qsTr("Quit")
            onClicked: App.shell.quit()
        }
        Button {
            focus: true
            primary: true
            text: qsTr("Try again")
            onClicked: App.shell.retry()
        }
    }
}
