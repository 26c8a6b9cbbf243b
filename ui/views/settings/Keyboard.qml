pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lare
import "../../components"

ScrollColumn {
    id: page

    topPadding: 4
    activeFocusOnTab: true
    Keys.onDownPressed: flick(0, -700)
    Keys.onUpPressed: flick(0, 700)

    component Group: ColumnLayout {
        id: group

        property alias title: heading.text
        property var shortcuts

        spacing: 8

        Heading {
            id: heading

            Layout.topMargin: 4
        }
        Card {
            padding: 14
            spacing: 9

            Repeater {
                model: group.shortcuts

                RowLayout {
                    id: row

                    required property var modelData

                    Label {
                        Layout.fillWidth: true
                        text: row.modelData[0]
                        font.pixelSize: Theme.body - 1
                    }
                    Label {
                        text: Theme.keys(row.modelData[1])
                        color: Theme.muted
                        font.pixelSize: Theme.body - 1
                    }
                }
            }
        }
    }

    Group {
        title: qsTr("Searching")
        shortcuts: [
            [qsTr("Search, or see recent searches"), qsTr("Ctrl+F or /")],
            [qsTr("Go to the photos"), qsTr("Enter or ↓")],
            [qsTr("Filters"), "Ctrl+L"],
            [qsTr("Search by a picture in a file, or on the clipboard"), "Ctrl+P, Ctrl+V"],
            [qsTr("Whole photos or crops"), qsTr("C, or F2 while typing")],
            [qsTr("Best first or newest first"), "D"],
            [qsTr("Show the nearest photos"), "N"],
            [qsTr("Select none, go back, clear the search"), qsTr("Esc")]
        ]
    }
    Group {
        title: qsTr("Photos")
        shortcuts: [
            [qsTr("Move, extend the selection, select all"), qsTr("Arrows, Shift+Arrows, Ctrl+A")],
            [qsTr("Move without selecting, then add or remove"), qsTr("Ctrl+Arrows, Ctrl+Space")],
            [qsTr("View"), qsTr("Enter or Space")],
            [qsTr("More like this"), "M"],
            [qsTr("Open a stack"), "S"],
            [qsTr("Open in another app"), "Ctrl+O"],
            [qsTr("Show in folder"), "Ctrl+R"],
            [qsTr("Copy"), "Ctrl+C"],
            [qsTr("Export copies or crops"), "Ctrl+E, Ctrl+Shift+E"],
            [qsTr("Larger or smaller tiles"), "Ctrl++, Ctrl+−"]
        ]
    }
    Group {
        title: qsTr("Viewer")
        shortcuts: [
            [qsTr("Previous and next"), qsTr("← →, Page Up, Page Down")],
            [qsTr("Zoom in, zoom out, fit, actual size"), "+, −, 0, 1"],
            [qsTr("Pan, while zoomed in"), qsTr("Arrows")],
            [qsTr("Jump to the match, hide its box"), "J, X"],
            [qsTr("Find a part: move, resize, search"), qsTr("B, Arrows, Shift+Arrows, Enter")],
            [qsTr("Heat map, regions, details"), "H, R, I"]
        ]
    }
    Group {
        title: qsTr("Library")
        shortcuts: [
            [qsTr("Add a folder"), "Ctrl+N"],
            [qsTr("Indexing status"), "Ctrl+I"],
            [qsTr("Duplicates"), "Ctrl+D"],
            [qsTr("Settings"), "Ctrl+,"],
            [qsTr("Full screen"), "F11"],
            [qsTr("Close the window, quit"), "Ctrl+W, Ctrl+Q"]
        ]
    }
}
