pragma ComponentBehavior: Bound
import QtQuick
import Lare
import "../../components"

// The viewer's photo: zooming, panning, overlays, and drawing a box.
Item {
    id: view

    readonly property size pixels: App.viewer.size
    readonly property real fit: Math.max(Math.min(width / pixels.width, height / pixels.height), 0.0001)
    readonly property real actualSize: 1 / (fit * Screen.devicePixelRatio)
    readonly property real deepest: Math.max(4 * actualSize, 6)
    readonly property bool zoomed: zoom > 1.001
    readonly property bool hasDrawing: drawing.width > 0
    property real zoom: 1
    // The point of the photo that is in the middle of the view.
    property real centreX: 0.5
    property real centreY: 0.5
    property bool drawMode: false
    property bool boxShown: true
    property rect drawing

    signal menuWanted

    function clamp(value: real, low: real, high: real): real {
        return Math.min(Math.max(value, low), high);
    }

    function limit(centre: real, visibleShare: real): real {
        return visibleShare >= 1 ? 0.5 : clamp(centre, visibleShare / 2, 1 - visibleShare / 2);
    }

    function goTo(newZoom: real, x: real, y: real, smoothly: bool): void {
        newZoom = clamp(newZoom, 1, deepest);
        glide.stop();
        zoomGlide.to = newZoom;
        xGlide.to = limit(x, width / (pixels.width * fit * newZoom));
        yGlide.to = limit(y, height / (pixels.height * fit * newZoom));
        glide.start();
        if (!smoothly)
            glide.complete();
    }

    // Keeps the spot under `at` where it is.
    function zoomBy(factor: real, at: point, smoothly: bool): void {
        const newZoom = clamp(zoom * factor, 1, deepest), spot = spotAt(at);
        goTo(newZoom, spot.x - (at.x - width / 2) / (photo.width * newZoom / zoom), spot.y - (at.y - height / 2) / (photo.height * newZoom / zoom), smoothly);
    }

    function zoomStep(factor: real): void {
        zoomBy(factor, Qt.point(width / 2, height / 2), true);
    }

    function pan(dx: real, dy: real, smoothly: bool): void {
        goTo(zoom, centreX - dx / photo.width, centreY - dy / photo.height, smoothly);
    }

    function jumpToMatch(): void {
        const box = App.viewer.boxes[0];
        if (zoomed || !box)
            goTo(1, 0.5, 0.5, true);
        else
            goTo(0.62 * Math.min(width / (box.width * photo.width), height / (box.height * photo.height)), box.x + box.width / 2, box.y + box.height / 2, true);
    }

    function spotAt(at: point): point {
        return Qt.point((at.x - photo.x) / photo.width, (at.y - photo.y) / photo.height);
    }

    function toggleDrawing(): void {
        drawMode = !drawMode && !hasDrawing;
        drawing = Qt.rect(0, 0, 0, 0);
    }

    // The keyboard's way to draw: a box in the middle of the view, to move and to resize.
    function nudgeDrawing(dx: int, dy: int, resize: bool): void {
        const stepX = 20 / photo.width, stepY = 20 / photo.height;
        const old = hasDrawing ? drawing : Qt.rect(centreX - 4 * stepX, centreY - 4 * stepY, 8 * stepX, 8 * stepY);
        const w = clamp(old.width + (resize ? dx * stepX : 0), stepX, 1), h = clamp(old.height + (resize ? dy * stepY : 0), stepY, 1);
        drawing = Qt.rect(clamp(old.x + (resize ? 0 : dx * stepX), 0, 1 - w), clamp(old.y + (resize ? 0 : dy * stepY), 0, 1 - h), w, h);
    }

    function reset(): void {
        goTo(1, 0.5, 0.5, false);
        drawMode = false;
        drawing = Qt.rect(0, 0, 0, 0);
        marks.reveal();
    }

    objectName: "zoomablePhoto"
    clip: true
    Accessible.role: Accessible.Graphic
    Accessible.name: App.viewer.name
    Component.onCompleted: marks.reveal()

    ParallelAnimation {
        id: glide

        component Glide: NumberAnimation {
            duration: Theme.gentle
            easing.type: Easing.OutCubic
        }

        Glide {
            id: zoomGlide

            target: view
            property: "zoom"
        }
        Glide {
            id: xGlide

            target: view
            property: "centreX"
        }
        Glide {
            id: yGlide

            target: view
            property: "centreY"
        }
    }

    Timer {
        id: settled

        interval: 180
        onTriggered: App.viewer.look_at(Qt.rect(-photo.x / photo.width, -photo.y / photo.height, view.width / photo.width, view.height / photo.height), Math.max(photo.width, photo.height) * Screen.devicePixelRatio)
    }

    Item {
        id: photo

        objectName: "photo"
        x: Math.round(view.width / 2 - view.limit(view.centreX, view.width / width) * width)
        y: Math.round(view.height / 2 - view.limit(view.centreY, view.height / height) * height)
        width: Math.max(Math.round(view.pixels.width * view.fit * view.zoom), 1)
        height: Math.max(Math.round(view.pixels.height * view.fit * view.zoom), 1)
        onXChanged: settled.restart()
        onYChanged: settled.restart()
        onWidthChanged: settled.restart()

        Image {
            anchors.fill: parent
            source: App.viewer.thumbnail
            asynchronous: true
        }
        Placed {
            objectName: "overview"
            source: App.viewer.overview
            cache: false
        }
        // The same, scaled down with care: drawing alone would leave jagged edges.
        Placed {
            visible: !view.zoomed
            source: App.viewer.overview
            sourceSize.width: Math.ceil(view.pixels.width / view.actualSize)
            cache: false
        }
        Placed {
            objectName: "closeUp"
            visible: view.zoomed || view.actualSize > 1
            area: App.viewer.close_up_area
            source: App.viewer.close_up
            cache: false
        }
        Placed {
            objectName: "heat"
            visible: App.viewer.heat_shown
            source: App.viewer.heat
        }
        Marks {
            id: marks

            boxesShown: view.boxShown && !view.hasDrawing && !App.viewer.heat_shown
        }
        Spotlight {
            id: drawn

            area: view.drawing
            outline: "white"
        }
    }

    MouseArea {
        id: mouse

        property point last
        property point origin
        property bool draws

        anchors.fill: parent
        acceptedButtons: Qt.LeftButton | Qt.RightButton
        cursorShape: view.drawMode || !view.zoomed || (pressed && draws) ? Qt.CrossCursor : pressed ? Qt.ClosedHandCursor : Qt.OpenHandCursor
        onPressed: event => {
            if (event.button === Qt.RightButton) {
                view.menuWanted();
                return;
            }
            origin = last = Qt.point(event.x, event.y);
            draws = view.drawMode || !view.zoomed || Boolean(event.modifiers & Qt.ShiftModifier);
            view.drawing = Qt.rect(0, 0, 0, 0);
        }
        onPositionChanged: event => {
            const here = Qt.point(event.x, event.y);
            if (!(pressedButtons & Qt.LeftButton))
                return;
            if (!draws) {
                view.pan(here.x - last.x, here.y - last.y, false);
            } else if (Math.abs(here.x - origin.x) > 6 && Math.abs(here.y - origin.y) > 6) {
                const a = view.spotAt(origin), b = view.spotAt(here);
                const xs = [a.x, b.x].map(x => view.clamp(x, 0, 1)), ys = [a.y, b.y].map(y => view.clamp(y, 0, 1));
                view.drawing = Qt.rect(Math.min(...xs), Math.min(...ys), Math.abs(xs[0] - xs[1]), Math.abs(ys[0] - ys[1]));
            }
            last = here;
        }
        onDoubleClicked: event => view.zoomBy(view.zoomed ? 0 : Math.max(view.actualSize, 2.5), Qt.point(event.x, event.y), true)
        onWheel: event => view.zoomBy(Math.pow(1.25, event.angleDelta.y / 120), Qt.point(event.x, event.y), false)
    }

    PinchHandler {
        target: null
        onScaleChanged: factor => view.zoomBy(factor, centroid.position, false)
    }

    Button {
        objectName: "findPart"
        x: Math.round(view.clamp(photo.x + (drawn.x0 + drawn.x1 - width) / 2, 8, view.width - width - 8))
        y: Math.round(view.clamp(photo.y + drawn.y1 + 12, 8, view.height - height - 8))
        visible: view.hasDrawing && !mouse.pressed
        primary: true
        glyph: "search"
        text: qsTr("Find this in other photos")
        onClicked: App.viewer.find_part(view.drawing)
    }
}
