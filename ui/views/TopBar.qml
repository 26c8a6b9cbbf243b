pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lare
import "../components"
import "search"
import "settings"

Item {
    id: bar

    readonly property alias search: search

    signal sheetWanted(string page)

    function showStatus(): void {
        status.toggleDetails();
    }

    function showMenu(): void {
        menu.active = true;
        (menu.item as MainMenu).popup(more, more.width - 290, more.height + 8);
    }

    implicitHeight: Theme.bar + 4

    RowLayout {
        x: Theme.margin - 2
        anchors.verticalCenter: search.verticalCenter
        spacing: 8

        Image {
            source: Theme.icon("lare")
            sourceSize: Qt.size(30, 30)
        }
        Label {
            visible: search.x > 130
            text: "LARE"
            font.pixelSize: Theme.body + 1
            font.weight: Font.Bold
            font.letterSpacing: 1.2
        }
    }

    SearchField {
        id: search

        x: Math.max(Math.round((bar.width - Math.min(bar.width * 0.48, 760)) / 2) - Math.max(1100 - bar.width, 0) / 2, 64)
        y: 14
        width: Math.min(Math.max(bar.width * 0.48, 420), 760, trailing.x - x - 56)
    }

    IconButton {
        objectName: "filtersButton"
        anchors.left: search.right
        anchors.leftMargin: 8
        anchors.verticalCenter: search.verticalCenter
        implicitHeight: 40
        radius: 12
        text: qsTr("Filters")
        glyph: "filter"
        keys: "Ctrl+L"
        on: App.filters.open
        onClicked: App.filters.toggle()
    }

    RowLayout {
        id: trailing

        anchors.right: parent.right
        anchors.rightMargin: Theme.margin - 6
        anchors.verticalCenter: search.verticalCenter
        spacing: 2

        StatusButton {
            id: status

            onSheetWanted: page => bar.sheetWanted(page)
        }
        IconButton {
            objectName: "settingsButton"
            text: qsTr("Settings")
            glyph: "settings"
            keys: "Ctrl+,"
            onClicked: bar.sheetWanted("folders")
        }
        IconButton {
            id: more

            text: qsTr("Menu")
            glyph: "more"
            keys: "F10"
            onClicked: bar.showMenu()
        }
    }

    Loader {
        id: menu

        active: false
        sourceComponent: MainMenu {
            onSheetWanted: page => bar.sheetWanted(page)
        }
    }
}
