import QtQuick
import QtQuick.Layouts
import Lare
import "../../components"

Card {
    padding: 12
    spacing: 12

    RowLayout {
        spacing: 16

        Titled {
            id: words

            title: qsTr("Object detector")
            note: {
                const gives = qsTr("Finds more small things, and boxes them closely.");
                if (["paper", "global"].includes(App.models.method))
                    return qsTr("The method chosen below does not use it.");
                if (App.detector.installed && App.detector.waiting)
                    return qsTr("%1 Still to look at: %2.").arg(gives).arg(Theme.photos(App.detector.waiting));
                return gives;
            }
        }
        Switch {
            visible: App.detector.installed
            text: words.title
            on: App.detector.on
            onClicked: App.detector.switch_on(!on)
        }
    }
    RowLayout {
        visible: !App.detector.installed && App.download.state === "idle"
        spacing: 8

        Button {
            glyph: "download"
            text: qsTr("Download %1").arg(App.detector.size)
            onClicked: App.detector.download()
        }
        Button {
            flat: true
            text: qsTr("I have it in a folder…")
            onClicked: App.detector.choose_folder()
        }
    }
}
