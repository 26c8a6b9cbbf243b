pragma Singleton
import QtQml

// The view-models. lare_desktop/gui/window.py sets them before any view is loaded.
QtObject {
    property var attention
    property var browser
    property var closer
    property var completer
    property var detector
    property var download
    property var exporter
    property var files
    property var filters
    property var folders
    property var gallery
    property var indexing
    property var models
    property var notices
    property var opening
    property var preferences
    property var program
    property var search
    property var settings
    property var tray
    property var viewer
    property var welcome
}
