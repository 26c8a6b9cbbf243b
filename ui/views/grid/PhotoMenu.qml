import QtQuick
import Lare
import "../../components"

Menu {
    objectName: "photoMenu"

    MenuItem {
        enabled: !App.viewer.open
        text: qsTr("View")
        glyph: "view"
        keys: qsTr("Enter")
        onTriggered: App.viewer.show_current()
    }
    MenuItem {
        enabled: App.gallery.on_stack
        text: qsTr("Open stack")
        glyph: "stack"
        keys: "S"
        onTriggered: {
            App.viewer.close();
            App.browser.open_stack();
        }
    }
    MenuItem {
        text: qsTr("More like this")
        glyph: "similar"
        keys: "M"
        onTriggered: App.viewer.find_similar()
    }
    MenuSeparator {}
    MenuItem {
        text: qsTr("Open in another app")
        glyph: "open"
        keys: "Ctrl+O"
        onTriggered: App.files.open()
    }
    MenuItem {
        text: qsTr("Show in folder")
        glyph: "folder"
        keys: "Ctrl+R"
        onTriggered: App.files.reveal()
    }
    MenuItem {
        text: qsTr("Copy")
        glyph: "copy"
        keys: "Ctrl+C"
        onTriggered: App.files.copy()
    }
    MenuSeparator {}
    MenuItem {
        text: qsTr("Export copies…")
        glyph: "export"
        keys: "Ctrl+E"
        onTriggered: App.exporter.export_selected(false)
    }
    MenuItem {
        enabled: App.gallery.kind === "results"
        text: qsTr("Export crops…")
        glyph: "crop"
        keys: "Ctrl+Shift+E"
        onTriggered: App.exporter.export_selected(true)
    }
}
