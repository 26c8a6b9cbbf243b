import QtQuick
import QtQuick.Shapes
import Lare

Item {
    id: ring

    property real fraction: -1 // -1 when unknown
    property int turned: 0

    implicitWidth: 18
    implicitHeight: 18

    component Arc: ShapePath {
        id: arc

        property real radius
        property real sweep: 360

        fillColor: "transparent"
        strokeWidth: 2.4
        capStyle: ShapePath.RoundCap

        PathAngleArc {
            centerX: arc.radius + 2
            centerY: arc.radius + 2
            radiusX: arc.radius
            radiusY: arc.radius
            startAngle: -90
            sweepAngle: arc.sweep
        }
    }

    Shape {
        anchors.fill: parent
        rotation: ring.fraction < 0 ? ring.turned : 0
        preferredRendererType: Shape.CurveRenderer

        Arc {
            radius: ring.width / 2 - 2
            strokeColor: Theme.pressed
        }
        Arc {
            radius: ring.width / 2 - 2
            sweep: ring.fraction < 0 ? 100 : Math.max(360 * ring.fraction, 8)
            strokeColor: Theme.accent
        }
    }
    Timer {
        interval: 120
        repeat: true
        running: ring.visible && ring.fraction < 0
        onTriggered: ring.turned = (ring.turned + 36) % 360
    }
}
