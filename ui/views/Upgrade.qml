import QtQuick
import QtQuick.Layouts
import Lare
import "../components"

Item {
    EmptyState {
        objectName: "upgrade"
        glyph: "photo"
        title: qsTr("Updating your library")
        text: qsTr("This happens once, and takes up to a minute. No photo is indexed again, and it is safe to quit.")

        ProgressBar {
            Layout.fillWidth: false
            Layout.preferredWidth: 300
            fraction: App.opening.upgraded
        }
    }
}
