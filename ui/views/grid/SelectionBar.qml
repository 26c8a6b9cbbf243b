import QtQuick
import QtQuick.Layouts
import Lare
import "../../components"

FloatingBar {
    id: bar

    readonly property bool single: App.gallery.selected === 1

    objectName: "selectionBar"

    Label {
        Layout.leftMargin: 10
        Layout.rightMargin: 4
        Layout.maximumWidth: 220
        text: bar.single && App.gallery.selected_name ? App.gallery.selected_name : qsTr("%1 selected").arg(Theme.number(App.gallery.selected))
        elide: Text.ElideMiddle
        font.pixelSize: Theme.body - 1
        font.weight: Font.DemiBold
    }
    Rule {}
    IconButton {
        visible: bar.single
        text: qsTr("View")
        glyph: "view"
        keys: qsTr("Enter")
        onClicked: App.viewer.show_current()
    }
    IconButton {
        visible: bar.single
        text: qsTr("More like this")
        glyph: "similar"
        keys: "M"
        onClicked: App.viewer.find_similar()
    }
    IconButton {
        text: qsTr("Open in another app")
        glyph: "open"
        keys: "Ctrl+O"
        onClicked: App.files.open()
    }
    IconButton {
        visible: bar.single
        text: qsTr("Show in folder")
        glyph: "folder"
        keys: "Ctrl+R"
        onClicked: App.files.reveal()
    }
    IconButton {
        text: qsTr("Copy")
        glyph: "copy"
        keys: "Ctrl+C"
        onClicked: App.files.copy()
    }
    IconButton {
        text: qsTr("Export copies")
        glyph: "export"
        keys: "Ctrl+E"
        onClicked: App.exporter.export_selected(false)
    }
    IconButton {
        visible: App.gallery.kind === "results"
        text: qsTr("Export crops")
        glyph: "crop"
        keys: "Ctrl+Shift+E"
        onClicked: App.exporter.export_selected(true)
    }
    Rule {}
    IconButton {
        text: qsTr("Select none")
        glyph: "close"
        keys: qsTr("Esc")
        onClicked: App.gallery.select_none()
    }
}
