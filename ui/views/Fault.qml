import QtQuick
import Lare
import "../components"

Item {
    EmptyState {
        objectName: "fault"
        glyph: "warning"
        title: qsTr("The library can’t be opened")
        text: App.opening.fault

        Button {
            text: qsTr("Quit")
            onClicked: App.program.quit()
        }
        Button {
            focus: true
            primary: true
            text: qsTr("Try again")
            onClicked: App.opening.retry()
        }
    }
}
