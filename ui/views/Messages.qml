import QtQuick
import QtQuick.Layouts
import Lare
import "../components"

// What is under way, and what has just happened.
Column {
    id: messages

    property real widest

    spacing: 8

    FloatingBar {
        anchors.horizontalCenter: parent.horizontalCenter
        visible: App.exporter.total > 0

        ProgressRing {
            Layout.leftMargin: 8
            fraction: App.exporter.done / Math.max(App.exporter.total, 1)
        }
        Label {
            Layout.margins: 8
            text: qsTr("Exporting %1 of %2").arg(Theme.number(App.exporter.done + 1)).arg(Theme.number(App.exporter.total))
            font.pixelSize: Theme.body - 1
        }
        Button {
            flat: true
            text: qsTr("Stop")
            onClicked: App.exporter.cancel()
        }
    }

    FloatingBar {
        anchors.horizontalCenter: parent.horizontalCenter
        implicitHeight: Math.max(message.implicitHeight + 24, 48)
        visible: App.notices.message !== ""

        Icon {
            Layout.leftMargin: 8
            name: App.notices.is_problem ? "warning" : "done"
            color: App.notices.is_problem ? Theme.problem : Theme.accentText
        }
        Note {
            id: message

            objectName: "message"
            Layout.leftMargin: 8
            Layout.rightMargin: 4
            Layout.maximumWidth: Math.min(messages.widest - 120, 620)
            text: App.notices.message
            color: Theme.text
            onTextChanged: {
                if (message.text)
                    Accessible.announce(message.text);
            }
        }
        IconButton {
            text: qsTr("Dismiss")
            glyph: "close"
            glyphSize: 16
            onClicked: App.notices.dismiss()
        }
    }
}
