pragma ComponentBehavior: Bound
import QtQuick
import Lare
import "../../components"

// Over the viewer's photo: every place that matched, and the regions that were encoded.
Item {
    id: marks

    property bool boxesShown

    // Leads the eye to the best match, then gives the photo back.
    function reveal(): void {
        fade.restart();
    }

    anchors.fill: parent

    Spotlight {
        id: best

        objectName: "matchBox"
        visible: marks.boxesShown && area.width > 0
        area: App.viewer.boxes[0] ?? Qt.rect(0, 0, 0, 0)

        ColorAnimation {
            id: fade

            target: best
            property: "dimming"
            from: Theme.dimming
            to: "transparent"
            duration: 1400
            easing.type: Easing.InQuart
        }
    }
    Repeater {
        model: marks.boxesShown ? App.viewer.boxes.slice(1) : []

        Outline {
            required property rect modelData

            objectName: "matchBox"
            area: modelData
        }
    }
    Repeater {
        model: App.viewer.regions_shown ? App.viewer.regions : []

        Outline {
            id: region

            required property rect modelData
            required property int index

            objectName: "region"
            area: modelData
            color: "#1affffff"
            ink: "white"

            Badge {
                x: 6
                y: 6
                text: qsTr("Region %1").arg(region.index + 1)
            }
        }
    }
}
