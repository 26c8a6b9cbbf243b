pragma ComponentBehavior: Bound
import QtQuick
import Lare
import "../../components"

Item {
    id: tile

    required property var cell
    property bool focused: false
    readonly property int index: cell.index
    readonly property bool selected: cell.selected
    readonly property url thumbnail: cell.thumbnail
    readonly property rect box: cell.box
    readonly property rect inset: cell.inset
    readonly property bool cropOnly: App.preferences.crops_only && box.width > 0
    readonly property real wantedPixels: App.preferences.tile_size * Screen.devicePixelRatio
    // Copies look alike, so their tiles say which is which.
    readonly property bool captioned: App.gallery.kind === "stack" || App.gallery.kind === "duplicates"

    signal touched
    signal opened
    signal menuWanted

    objectName: "tile"
    visible: index >= 0
    clip: true
    Accessible.role: Accessible.ListItem
    Accessible.name: [cell.name, cell.date, cell.files > 1 ? qsTr("stack of %1").arg(cell.files) : "", cell.online ? "" : qsTr("offline")].filter(Boolean).join(", ")
    Accessible.selected: selected
    Accessible.focusable: true
    Accessible.focused: focused
    onFocusedChanged: {
        if (focused)
            Accessible.announce(Accessible.name);
    }
    Accessible.onPressAction: {
        App.gallery.pick(index, false, false);
        opened();
    }

    Rectangle {
        anchors.fill: parent
        color: Theme.fill
    }

    Item {
        anchors.fill: parent
        visible: !tile.cropOnly

        Placed {
            id: whole

            area: tile.cell.photo
            source: tile.thumbnail
            // Small tiles decode small, which is smoother and spares memory. 0 is the full size.
            sourceSize.width: tile.wantedPixels < 200 ? Math.ceil(area.width * tile.wantedPixels * 1.2) : 0
        }
        Placed {
            area: whole.area
            source: tile.cell.sharp_photo
            cache: false
        }
        Spotlight {
            objectName: "highlight"
            area: tile.box
            photo: whole.area
            // Along the tile's edge, a large box would pass for the selection's ring.
            clearance: Math.min(area.width, area.height) > 0.4 ? 7 : 0
            opacity: whole.opacity
        }
    }

    Item {
        objectName: "crop"
        x: tile.cropOnly ? 0 : Math.round(tile.inset.x * tile.width)
        y: tile.cropOnly ? 0 : Math.round(tile.inset.y * tile.height)
        width: tile.cropOnly ? tile.width : Math.round(tile.inset.width * tile.width)
        height: tile.cropOnly ? tile.height : Math.round(tile.inset.height * tile.height)
        visible: width > 0
        opacity: whole.opacity

        Item {
            anchors.fill: parent
            anchors.margins: tile.cropOnly ? 0 : 2
            clip: true

            Item {
                readonly property rect area: tile.cropOnly ? Qt.rect(0, 0, 1, 1) : tile.cell.inset_square

                x: area.x * parent.width
                y: area.y * parent.height
                width: area.width * parent.width
                height: area.height * parent.height

                Placed {
                    area: tile.cell.zoomed_photo
                    source: tile.cropOnly || tile.inset.width > 0 ? tile.thumbnail : ""
                }
                Placed {
                    area: tile.cell.zoomed_crop
                    source: tile.cell.sharp_crop
                    cache: false
                }
            }
        }
        Rectangle {
            anchors.fill: parent
            visible: !tile.cropOnly
            radius: 5
            color: "transparent"
            border.width: 2
            border.color: "white"
        }
    }

    Loader {
        anchors.bottom: parent.bottom
        width: parent.width
        active: tile.captioned
        sourceComponent: Rectangle {
            height: 64
            gradient: Gradient {
                GradientStop {
                    color: "transparent"
                }
                GradientStop {
                    position: 1
                    color: "#d0000000"
                }
            }

            Label {
                x: 10
                y: 24
                width: parent.width - 20
                text: tile.cell.name
                color: "white"
                elide: Text.ElideMiddle
                font.pixelSize: Theme.small
                font.weight: Font.DemiBold
            }
            Label {
                x: 10
                y: 40
                width: parent.width - 20
                text: tile.cell.folder
                color: "#d0ffffff"
                elide: Text.ElideLeft
                font.pixelSize: Theme.small - 1
            }
        }
    }

    // Rounds the corners by painting over them, which takes no shader.
    Rectangle {
        anchors.fill: parent
        anchors.margins: -4
        radius: 10
        color: mouse.containsMouse ? "#14ffffff" : "transparent"
        border.width: 4
        border.color: Theme.canvas
    }

    Rectangle {
        anchors.fill: parent
        visible: tile.selected || tile.focused
        radius: 6
        color: "transparent"
        border.width: 3
        border.color: tile.selected ? Theme.accent : Theme.text

        Rectangle {
            anchors.fill: parent
            anchors.margins: 3
            radius: 3
            color: "transparent"
            border.width: 2
            border.color: Theme.canvas
        }
    }

    MouseArea {
        id: mouse

        property point start
        property bool narrowOnRelease: false // pressing a selected tile may begin a drag of them all
        property bool dragged: false

        anchors.fill: parent
        acceptedButtons: Qt.LeftButton | Qt.RightButton
        hoverEnabled: true
        onPressed: event => {
            const toggle = Boolean(event.modifiers & Qt.ControlModifier), extend = Boolean(event.modifiers & Qt.ShiftModifier);
            const keep = tile.selected && !toggle && !extend;
            tile.touched();
            start = Qt.point(event.x, event.y);
            dragged = false;
            narrowOnRelease = keep && event.button === Qt.LeftButton;
            if (keep)
                App.gallery.point_at(tile.index);
            else
                App.gallery.pick(tile.index, toggle, extend);
        }
        onPositionChanged: event => {
            const far = Math.hypot(event.x - start.x, event.y - start.y) > Application.styleHints.startDragDistance;
            if (pressedButtons & Qt.LeftButton && far && !dragged) {
                dragged = true;
                App.files.drag();
            }
        }
        onClicked: event => {
            if (event.button === Qt.RightButton)
                tile.menuWanted();
            else if (narrowOnRelease && !dragged)
                App.gallery.pick(tile.index, false, false);
        }
        onDoubleClicked: event => {
            if (event.button === Qt.LeftButton && event.modifiers === Qt.NoModifier)
                tile.opened();
        }
    }

    Loader {
        x: 9
        y: 9
        active: tile.selected || tile.cell.files > 1 || !tile.cell.online || tile.cell.scene
        sourceComponent: Flow {
            width: tile.width - 18
            spacing: 4

            CheckMark {
                width: 22
                height: 22
                visible: tile.selected
            }
            Badge {
                objectName: "stackBadge"
                visible: tile.cell.files > 1
                glyph: "stack"
                text: tile.cell.files

                MouseArea {
                    anchors.fill: parent
                    cursorShape: Qt.PointingHandCursor
                    onClicked: {
                        tile.touched();
                        App.gallery.pick(tile.index, false, false);
                        App.browser.open_stack();
                    }
                }
            }
            Badge {
                visible: !tile.cell.online
                glyph: "offline"
                text: tile.width > 170 ? qsTr("Offline") : ""
            }
            Badge {
                visible: tile.cell.scene
                glyph: "photo"
                text: tile.width > 130 ? qsTr("Whole scene") : ""
                ink: Theme.accent
            }
        }
    }
}
