import QtQuick
import QtQuick.Layouts
import Lare
import "../../components"

// Above results, for those who have a model and no detector.
Card {
    objectName: "detectorOffer"

    RowLayout {
        Layout.leftMargin: 10
        spacing: 8

        Icon {
            name: "target"
            size: 17
            color: Theme.muted
        }
        Note {
            text: qsTr("The object detector finds more small things, and boxes them closely.")
        }
        Button {
            implicitHeight: 30
            glyph: "download"
            text: qsTr("Download %1").arg(App.detector.size)
            onClicked: App.detector.download()
        }
        IconButton {
            implicitHeight: 30
            text: qsTr("Don’t offer this again")
            glyph: "close"
            glyphSize: 16
            onClicked: App.preferences.toggle("detector_declined")
        }
    }
}
