pragma ComponentBehavior: Bound
import QtQuick
import Lare
import "grid"

// The main screen: search above, photos below.
FocusScope {
    id: library

    signal sheetWanted(string page)

    // Esc undoes one thing at a time, the latest first.
    function retreat(): void {
        if (bar.search.recentShown())
            bar.search.recentShown().close();
        else if (App.gallery.selected > 0 && !bar.search.typing)
            App.gallery.select_none();
        else if (App.browser.can_go_back)
            App.browser.go_back();
        else if (App.filters.open && bar.search.empty)
            App.filters.toggle();
        else {
            App.search.clear();
            bar.search.activate();
        }
    }

    function search(): void {
        bar.search.activate();
        bar.search.offerRecent();
    }

    Component.onCompleted: bar.search.activate()

    TopBar {
        id: bar

        width: parent.width
        search.onFinished: grid.forceActiveFocus()
        onSheetWanted: page => library.sheetWanted(page)
    }

    Loader {
        id: filters

        anchors.top: bar.bottom
        anchors.bottom: parent.bottom
        anchors.right: parent.right
        width: active ? 290 : 0
        active: App.filters.open
        source: "search/FilterPanel.qml"
    }

    ListingHeader {
        id: header

        anchors.top: bar.bottom
        anchors.left: parent.left
        anchors.right: filters.left
        anchors.leftMargin: Theme.margin
        anchors.rightMargin: Theme.margin
        height: 56
    }

    Loader {
        id: offer

        anchors.top: header.bottom
        anchors.left: header.left
        anchors.right: header.right
        active: App.gallery.kind === "results" && !App.detector.installed && App.detector.waiting > 0 && App.download.state === "idle" && !App.preferences.detector_declined
        source: "settings/DetectorOffer.qml"
    }

    PhotoGrid {
        id: grid

        anchors.top: offer.active ? offer.bottom : header.bottom
        anchors.topMargin: offer.active ? 10 : 0
        anchors.bottom: parent.bottom
        anchors.left: parent.left
        anchors.right: filters.left
    }

    // A library usually opens before anyone could read that it is opening.
    Timer {
        id: opening

        interval: 1500
        running: App.models.model === ""
    }

    Loader {
        anchors.fill: grid
        active: App.gallery.count === 0 && !opening.running
        sourceComponent: Item {
            NothingListed {}
        }
    }

    Loader {
        anchors.horizontalCenter: grid.horizontalCenter
        anchors.bottom: parent.bottom
        anchors.bottomMargin: 18
        active: App.gallery.selected > 0
        source: "grid/SelectionBar.qml"
    }

    component Key: Shortcut {
        enabled: library.enabled
    }

    Key {
        sequence: "Esc"
        onActivated: library.retreat()
    }
    Key {
        sequences: [StandardKey.Back]
        onActivated: App.browser.go_back()
    }
    Key {
        sequences: [StandardKey.SelectAll]
        onActivated: App.browser.select_all()
    }
    Key {
        sequences: ["C", "F2"]
        onActivated: App.preferences.toggle("crops_only")
    }
    Key {
        sequence: "N"
        onActivated: App.browser.show_nearest()
    }
    Key {
        sequence: "D"
        onActivated: App.search.sort_by_date(!App.search.by_date)
    }
    Key {
        sequences: ["Ctrl++", "Ctrl+="]
        onActivated: App.preferences.step_tile_size(1)
    }
    Key {
        sequence: "Ctrl+-"
        onActivated: App.preferences.step_tile_size(-1)
    }
    Key {
        sequence: "Ctrl+L"
        onActivated: {
            App.filters.toggle();
            if (filters.item)
                (filters.item as Item).nextItemInFocusChain().forceActiveFocus(Qt.TabFocusReason);
            else
                grid.forceActiveFocus();
        }
    }
    Key {
        sequence: "Ctrl+I"
        onActivated: bar.showStatus()
    }
    Key {
        sequence: "Ctrl+D"
        onActivated: {
            App.browser.show_duplicates();
            grid.forceActiveFocus();
        }
    }
    Key {
        sequence: "Ctrl+P"
        onActivated: App.files.choose_example()
    }
    Key {
        sequence: "F10"
        onActivated: bar.showMenu()
    }
}
