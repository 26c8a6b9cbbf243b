pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Lare
import "../../components"

// Tiles are placed against the view and not its content, whose millions of pixels would be too
// much for the scene graph's single precision.
FocusScope {
    id: grid

    readonly property real scrolled: flickable.contentY
    readonly property size room: Qt.size(width - 2 * Theme.margin, height)
    readonly property real pixelRatio: Screen.devicePixelRatio
    readonly property var moves: ({
            [Qt.Key_Left]: "previous",
            [Qt.Key_Right]: "next",
            [Qt.Key_Up]: "up",
            [Qt.Key_Down]: "down",
            [Qt.Key_PageUp]: "page up",
            [Qt.Key_PageDown]: "page down",
            [Qt.Key_Home]: "first",
            [Qt.Key_End]: "last"
        })

    function openCurrent(): void {
        App.gallery.move("nowhere", false, false);
        if (App.gallery.kind === "duplicates")
            App.browser.open_stack();
        else
            App.viewer.show_current();
    }

    function showMenu(atPointer: bool): void {
        menu.active = true;
        if (atPointer)
            (menu.item as PhotoMenu).popup();
        else
            (menu.item as PhotoMenu).popup(grid, width / 2 - 145, height / 4);
    }

    function report(): void {
        App.gallery.resize(room.width, room.height, pixelRatio);
    }

    objectName: "grid"
    activeFocusOnTab: true
    Accessible.role: Accessible.List
    Accessible.name: qsTr("Photos")
    onRoomChanged: report()
    onPixelRatioChanged: report()
    onScrolledChanged: App.gallery.scrolled(scrolled)

    Keys.onPressed: event => {
        const control = Boolean(event.modifiers & Qt.ControlModifier), shift = Boolean(event.modifiers & Qt.ShiftModifier);
        if (event.key in moves && !(event.modifiers & Qt.AltModifier))
            App.gallery.move(moves[event.key], control, shift);
        else if (event.key === Qt.Key_Space && control)
            App.gallery.pick(App.gallery.cursor, true, false);
        else if ([Qt.Key_Return, Qt.Key_Enter, Qt.Key_Space].includes(event.key))
            openCurrent();
        else if ((event.key === Qt.Key_Menu || (event.key === Qt.Key_F10 && shift)) && App.gallery.selected)
            showMenu(false);
        else
            return;
        event.accepted = true;
    }

    HoverHandler {
        property point last

        // Qt also repeats a resting pointer's position whenever the scene changes.
        onPointChanged: {
            if (hovered && point.scenePosition !== last) {
                last = point.scenePosition;
                App.attention.point(true);
            }
        }
        onHoveredChanged: App.attention.point(hovered)
    }

    Connections {
        target: App.gallery

        function onScroll_to(top: real): void {
            if (Math.abs(top - flickable.contentY) >= 1) {
                flickable.cancelFlick();
                flickable.contentY = top;
            }
        }
    }

    Flickable {
        id: flickable

        objectName: "scroller"
        anchors.fill: parent
        contentHeight: App.gallery.content_height
        boundsBehavior: Flickable.StopAtBounds
        acceptedButtons: Qt.NoButton
        pixelAligned: true
        clip: true
        T.ScrollBar.vertical: TimeScrollBar {
            z: 1
            contentHeight: flickable.contentHeight
        }

        MouseArea {
            parent: flickable
            anchors.fill: parent
            onPressed: {
                grid.forceActiveFocus();
                App.gallery.select_none();
            }

            Repeater {
                model: App.gallery.cells()

                Tile {
                    x: Theme.margin + cell.left
                    y: Math.round(cell.top - grid.scrolled)
                    width: App.gallery.tile_size
                    height: width
                    focused: grid.activeFocus && index === App.gallery.cursor
                    onTouched: grid.forceActiveFocus()
                    onOpened: grid.openCurrent()
                    onMenuWanted: grid.showMenu(true)
                }
            }

            RowLayout {
                objectName: "divider"
                x: Theme.margin
                y: App.gallery.divider_top - grid.scrolled - 3
                width: grid.room.width
                height: App.gallery.divider_height
                visible: App.gallery.divider_top >= 0 && App.gallery.count > 0
                spacing: 16

                Hairline {}
                Label {
                    text: !App.browser.nearest_shown ? qsTr("End of the good matches") : App.browser.matches ? qsTr("End of the good matches. These come nearest.") : qsTr("No good match. These come nearest.")
                    color: Theme.muted
                    font.pixelSize: Theme.body - 1
                }
                Button {
                    visible: !App.browser.nearest_shown
                    text: qsTr("Show nearest photos")
                    keys: "N"
                    onClicked: App.browser.show_nearest()
                }
                Hairline {}
            }
        }
    }

    Loader {
        id: menu

        active: false
        sourceComponent: PhotoMenu {}
    }

    component Hairline: Rectangle {
        Layout.fillWidth: true
        implicitHeight: 1
        color: Theme.line
    }
}
