import QtQuick
import QtQuick.Layouts
import Lare
import "../components"

Sheet {
    width: 420
    z: 1
    onAboutToHide: App.notices.answer(false)
    onOpened: cancel.forceActiveFocus(Qt.TabFocusReason)

    contentItem: ColumnLayout {
        spacing: 8

        Heading {
            objectName: "question"
            text: App.notices.question
            wrapMode: Text.Wrap
            font.pixelSize: Theme.large + 1
        }
        Note {
            text: App.notices.explanation
            font.pixelSize: Theme.body
        }
        RowLayout {
            Layout.alignment: Qt.AlignRight
            Layout.topMargin: 14
            spacing: 10

            Button {
                id: cancel

                text: qsTr("Cancel")
                onClicked: App.notices.answer(false)
            }
            Button {
                objectName: "yes"
                primary: true
                text: App.notices.yes_label
                onClicked: App.notices.answer(true)
            }
        }
    }
}
