pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lare
import "../../components"
import "../grid"

Rectangle {
    id: viewer

    readonly property bool hasBox: App.viewer.boxes.length > 0

    function arrow(dx: int, dy: int, shift: bool): void {
        if (view.drawMode || view.hasDrawing)
            view.nudgeDrawing(dx, dy, shift);
        else if (view.zoomed)
            view.pan(-dx * view.width / 5, -dy * view.height / 5, true);
        else if (dx)
            App.viewer.step(dx > 0 ? "next" : "previous");
    }

    function retreat(): void {
        if (view.drawMode || view.hasDrawing)
            view.toggleDrawing();
        else
            App.viewer.close();
    }

    objectName: "viewer"
    color: Theme.canvas
    focus: true

    Keys.onPressed: event => {
        const shift = Boolean(event.modifiers & Qt.ShiftModifier);
        const confirm = () => view.hasDrawing ? App.viewer.find_part(view.drawing) : App.viewer.close();
        const action = {
            [Qt.Key_Left]: () => arrow(-1, 0, shift),
            [Qt.Key_Right]: () => arrow(1, 0, shift),
            [Qt.Key_Up]: () => arrow(0, -1, shift),
            [Qt.Key_Down]: () => arrow(0, 1, shift),
            [Qt.Key_PageUp]: () => App.viewer.step("previous"),
            [Qt.Key_PageDown]: () => App.viewer.step("next"),
            [Qt.Key_Home]: () => App.viewer.step("first"),
            [Qt.Key_End]: () => App.viewer.step("last"),
            [Qt.Key_Escape]: () => retreat(),
            [Qt.Key_Space]: () => App.viewer.close(),
            [Qt.Key_Return]: confirm,
            [Qt.Key_Enter]: confirm,
            [Qt.Key_Plus]: () => view.zoomStep(1.6),
            [Qt.Key_Equal]: () => view.zoomStep(1.6),
            [Qt.Key_Minus]: () => view.zoomStep(1 / 1.6),
            [Qt.Key_0]: () => view.zoomStep(0),
            [Qt.Key_1]: () => view.zoomStep(view.actualSize / view.zoom),
            [Qt.Key_J]: () => view.jumpToMatch(),
            [Qt.Key_X]: () => view.boxShown = !view.boxShown,
            [Qt.Key_B]: () => view.toggleDrawing(),
            [Qt.Key_H]: () => App.viewer.toggle_heat(),
            [Qt.Key_R]: () => App.viewer.toggle_regions(),
            [Qt.Key_I]: () => App.preferences.toggle("details_open"),
            [Qt.Key_Menu]: () => more.click()
        }[event.key];
        event.accepted = action !== undefined;
        action?.();
    }

    Connections {
        target: App.viewer

        function onPhoto_changed(): void {
            view.reset();
        }
    }

    RowLayout {
        id: bar

        x: Theme.margin - 6
        width: parent.width - 2 * x
        height: Theme.bar
        spacing: 2

        IconButton {
            text: qsTr("Back")
            glyph: "back"
            keys: qsTr("Esc")
            onClicked: App.viewer.close()
        }
        ColumnLayout {
            Layout.leftMargin: 8
            Layout.rightMargin: 12
            spacing: 0

            Heading {
                objectName: "viewerName"
                text: App.viewer.name
                elide: Text.ElideMiddle
            }
            Label {
                Layout.fillWidth: true
                text: [qsTr("%1 of %2").arg(Theme.number(App.gallery.cursor + 1)).arg(Theme.number(App.gallery.count)), App.viewer.caption].filter(Boolean).join("  ·  ")
                color: Theme.muted
                font.pixelSize: Theme.small
            }
        }

        Button {
            iconOnly: viewer.width < 1000
            visible: viewer.hasBox
            flat: true
            text: qsTr("Jump to match")
            glyph: "target"
            glyphSize: 20
            keys: "J"
            onClicked: view.jumpToMatch()
        }
        Button {
            iconOnly: viewer.width < 1000
            flat: true
            text: qsTr("Find a part")
            glyph: "draw"
            glyphSize: 20
            keys: "B"
            on: view.drawMode
            onClicked: view.toggleDrawing()
        }
        Button {
            iconOnly: viewer.width < 1000
            flat: true
            text: qsTr("More like this")
            glyph: "similar"
            glyphSize: 20
            keys: "M"
            onClicked: App.viewer.find_similar()
        }
        Rule {}
        IconButton {
            text: qsTr("Zoom out")
            glyph: "minus"
            keys: "−"
            onClicked: view.zoomStep(1 / 1.6)
        }
        IconButton {
            text: qsTr("Zoom in")
            glyph: "plus"
            keys: "+"
            onClicked: view.zoomStep(1.6)
        }
        Rule {}
        IconButton {
            visible: App.viewer.has_query
            text: qsTr("Heat map of the search")
            glyph: "heat"
            keys: "H"
            on: App.viewer.heat_shown
            onClicked: App.viewer.toggle_heat()
        }
        IconButton {
            text: qsTr("Regions that got a second look")
            glyph: "regions"
            keys: "R"
            on: App.viewer.regions_shown
            onClicked: App.viewer.toggle_regions()
        }
        IconButton {
            text: qsTr("Details")
            glyph: "info"
            keys: "I"
            on: App.preferences.details_open
            onClicked: App.preferences.toggle("details_open")
        }
        IconButton {
            id: more

            text: qsTr("More")
            glyph: "more"
            onClicked: menu.popup(more, width - menu.width, height + 8)
        }
    }

    ZoomablePhoto {
        id: view

        anchors.top: bar.bottom
        anchors.bottom: parent.bottom
        anchors.left: parent.left
        anchors.right: details.left
        anchors.margins: Theme.margin
        anchors.topMargin: 0
        onMenuWanted: menu.popup()

        HoverHandler {
            id: pointer
        }

        component Step: IconButton {
            anchors.verticalCenter: parent.verticalCenter
            anchors.margins: 10
            implicitHeight: 44
            ink: "white"
            opacity: pointer.hovered || hovered || visualFocus ? 1 : 0
            background: Rectangle {
                radius: 22
                color: Theme.badge
                border.color: "#30ffffff"
            }
        }

        Step {
            anchors.left: parent.left
            visible: App.gallery.cursor > 0
            text: qsTr("Previous")
            glyph: "previous"
            onClicked: App.viewer.step("previous")
        }
        Step {
            anchors.right: parent.right
            visible: App.gallery.cursor < App.gallery.count - 1
            text: qsTr("Next")
            glyph: "next"
            onClicked: App.viewer.step("next")
        }
        Badge {
            objectName: "viewerHint"
            anchors.horizontalCenter: parent.horizontalCenter
            anchors.bottom: parent.bottom
            anchors.bottomMargin: 14
            height: 30
            visible: text !== "" && !view.hasDrawing
            glyph: view.drawMode ? "draw" : App.viewer.problem ? "warning" : "info"
            text: {
                if (view.drawMode)
                    return qsTr("Drag a box around it, or use the arrow keys, with Shift to resize");
                if (App.viewer.problem)
                    return App.viewer.problem;
                if (App.viewer.regions_shown)
                    return App.viewer.regions.length ? qsTr("The model paid these regions least attention, so each got a look of its own") : qsTr("No region of this photo has had a second look");
                return App.viewer.scene ? qsTr("The whole scene matches") : "";
            }
        }
    }

    Loader {
        id: details

        anchors.top: bar.bottom
        anchors.bottom: parent.bottom
        anchors.right: parent.right
        width: active ? 290 : 0
        active: App.preferences.details_open
        source: "Details.qml"
    }

    PhotoMenu {
        id: menu
    }
}
