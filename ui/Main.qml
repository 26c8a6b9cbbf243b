pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Lare
import "views"
import "views/desktop"

T.ApplicationWindow {
    id: window

    readonly property string place: App.opening.fault ? "fault" : App.opening.upgrading ? "upgrade" : App.welcome.needed ? "welcome" : App.viewer.open ? "viewer" : "library"
    readonly property bool amongPhotos: place === "library" || place === "viewer"

    function showSettings(page: string): void {
        settings.setSource("views/settings/Settings.qml", {
            page: page,
            visible: true
        });
    }

    width: 1280
    height: 800
    minimumWidth: 720
    minimumHeight: 480
    title: "LARE"
    color: Theme.canvas
    onClosing: App.tray.window_closed()

    Library {
        id: library

        anchors.fill: parent
        visible: window.place === "library"
        enabled: visible
        focus: visible
        onSheetWanted: page => window.showSettings(page)
    }

    Loader {
        anchors.fill: parent
        focus: !library.visible
        source: ({
                "welcome": "views/settings/Welcome.qml",
                "viewer": "views/viewer/Viewer.qml",
                "upgrade": "views/Upgrade.qml",
                "fault": "views/Fault.qml"
            }[window.place] ?? "")
    }

    Loader {
        anchors.horizontalCenter: parent.horizontalCenter
        anchors.bottom: parent.bottom
        anchors.bottomMargin: library.visible && App.gallery.selected === 0 ? 18 : 76
        active: App.notices.message !== "" || App.exporter.total > 0
        sourceComponent: Messages {
            widest: window.width
        }
    }

    DropTarget {
        anchors.fill: parent
    }

    Loader {
        id: settings
    }

    Connections {
        target: settings.item

        function onClosed(): void {
            settings.source = "";
        }
    }

    Loader {
        active: App.notices.question !== ""
        sourceComponent: Confirmation {
            visible: true
        }
    }

    component PhotoKey: Shortcut {
        enabled: window.amongPhotos
    }

    PhotoKey {
        sequences: ["Ctrl+F", "/"]
        onActivated: {
            App.viewer.close();
            library.search();
        }
    }
    PhotoKey {
        sequence: "M"
        onActivated: App.viewer.find_similar()
    }
    PhotoKey {
        sequence: "S"
        onActivated: {
            App.browser.open_stack();
            App.viewer.close();
        }
    }
    PhotoKey {
        sequence: "Ctrl+O"
        onActivated: App.files.open()
    }
    PhotoKey {
        sequence: "Ctrl+R"
        onActivated: App.files.reveal()
    }
    PhotoKey {
        sequences: [StandardKey.Copy]
        onActivated: App.files.copy()
    }
    PhotoKey {
        sequences: [StandardKey.Paste]
        onActivated: App.files.paste()
    }
    PhotoKey {
        sequence: "Ctrl+E"
        onActivated: App.exporter.export_selected(false)
    }
    PhotoKey {
        sequence: "Ctrl+Shift+E"
        onActivated: App.exporter.export_selected(true)
    }
    PhotoKey {
        sequence: "Ctrl+N"
        onActivated: App.folders.choose()
    }
    Shortcut {
        sequence: "Ctrl+,"
        onActivated: window.showSettings("folders")
    }
    Shortcut {
        sequence: "F1"
        onActivated: window.showSettings("keys")
    }
    Shortcut {
        sequence: "F11"
        onActivated: window.visibility === Window.FullScreen ? window.showNormal() : window.showFullScreen()
    }
    Shortcut {
        sequence: "Ctrl+W"
        onActivated: window.close()
    }
    Shortcut {
        sequence: "Ctrl+Q"
        context: Qt.ApplicationShortcut
        onActivated: App.program.quit()
    }
}
