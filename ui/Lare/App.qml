pragma Singleton
import QtQml

// The view-models. lare_desktop/gui/window.py sets them before any view is loaded.
QtObject {
    property var browser
    property var download
    property var exporter
    property var files
    property var filters
    property var gallery
    property var indexing
    property var notices
    property var preferences
    property var search
    property var settings
    property var shell
    property var viewer
    property var welcome
}
