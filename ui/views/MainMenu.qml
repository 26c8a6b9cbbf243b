import QtQuick
import Lare
import "../components"

Menu {
    id: mainMenu

    signal sheetWanted(string page)

    MenuItem {
        text: qsTr("Add a folder…")
        glyph: "plus"
        keys: "Ctrl+N"
        onTriggered: App.folders.choose()
    }
    MenuItem {
        text: qsTr("Search by a picture…")
        glyph: "photo"
        keys: "Ctrl+P"
        onTriggered: App.files.choose_example()
    }
    MenuItem {
        text: qsTr("Duplicates")
        glyph: "stack"
        keys: "Ctrl+D"
        onTriggered: App.browser.show_duplicates()
    }
    MenuSeparator {}
    MenuItem {
        text: qsTr("Keyboard shortcuts")
        glyph: "keyboard"
        keys: "F1"
        onTriggered: mainMenu.sheetWanted("keys")
    }
    MenuItem {
        text: qsTr("Quit")
        glyph: "quit"
        keys: "Ctrl+Q"
        onTriggered: App.program.quit()
    }
}
