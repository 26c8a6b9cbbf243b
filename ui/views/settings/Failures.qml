pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Lare
import "../../components"

Item {
    id: page

    readonly property var failures: Array.from(App.settings.failures)

    EmptyState {
        visible: page.failures.length === 0
        glyph: "done"
        title: qsTr("Every file could be read")
        text: qsTr("Damaged or unsupported files would be listed here, with the reason.")
    }

    RowLayout {
        id: introduction

        x: 24
        y: 4
        width: parent.width - 48
        visible: list.visible

        Note {
            text: App.settings.failed > list.count ? qsTr("The first %1. Each is tried again when it changes.").arg(Theme.number(list.count)) : qsTr("Each is tried again when it changes.")
        }
        Button {
            implicitHeight: 30
            text: qsTr("Try again now")
            onClicked: App.settings.retry_failures()
        }
    }

    ListView {
        id: list

        anchors.fill: parent
        anchors.topMargin: introduction.height + 12
        visible: count > 0
        model: page.failures.length
        bottomMargin: 16
        clip: true
        boundsBehavior: Flickable.StopAtBounds
        acceptedButtons: Qt.NoButton
        activeFocusOnTab: true
        Accessible.role: Accessible.List
        Accessible.name: qsTr("Unreadable files")
        Keys.onReturnPressed: App.settings.reveal_failure(currentIndex)
        T.ScrollBar.vertical: ScrollBar {}

        delegate: Rectangle {
            id: row

            required property int index
            readonly property var failure: page.failures[index]

            width: list.width
            height: content.implicitHeight + 20
            color: ListView.isCurrentItem && list.activeFocus ? Theme.fill : "transparent"

            RowLayout {
                id: content

                anchors.fill: parent
                anchors.leftMargin: 24
                anchors.rightMargin: 16
                spacing: 12

                Titled {
                    objectName: "failure"
                    title: row.failure?.name ?? ""
                    note: row.failure ? `${row.failure.reason}\n${row.failure.folder}` : ""
                }
                IconButton {
                    focusPolicy: Qt.NoFocus
                    text: qsTr("Show in folder")
                    glyph: "folder"
                    onClicked: App.settings.reveal_failure(row.index)
                }
            }
        }
    }
}
