pragma ComponentBehavior: Bound
import QtQuick
import Lare
import "../../components"

// While it is in use, it marks the years along its track and names the month at its handle.
ScrollBar {
    id: bar

    property real contentHeight
    readonly property bool inUse: (hovered || pressed || active) && App.gallery.month !== ""
    readonly property real handleMiddle: topPadding + (visualPosition + visualSize / 2) * availableHeight
    readonly property var marks: {
        const travel = availableHeight * (1 - visualSize), spaced = [];
        for (const year of App.gallery.years) {
            const y = topPadding + visualSize * availableHeight / 2 + travel * Math.min(year.top / Math.max(contentHeight - height, 1), 1);
            if (!spaced.length || y - spaced[spaced.length - 1].y > 26)
                spaced.push({
                    label: year.label,
                    y: y
                });
        }
        return spaced;
    }

    objectName: "timeScrollBar"
    implicitWidth: Theme.margin
    horizontalPadding: 7
    Accessible.name: qsTr("Position in time")

    Item {
        visible: opacity > 0
        opacity: bar.inUse ? 1 : 0

        Behavior on opacity {
            NumberAnimation {
                duration: Theme.gentle
            }
        }

        Repeater {
            model: bar.marks.length

            Badge {
                required property int index

                x: -width - 8
                y: Math.round((bar.marks[index]?.y ?? 0) - height / 2)
                visible: Math.abs(y + height / 2 - bar.handleMiddle) > 26
                text: bar.marks[index]?.label ?? ""
            }
        }
        Badge {
            x: -width - 8
            y: Math.round(bar.handleMiddle - height / 2)
            height: 28
            text: App.gallery.month
            color: Theme.accent
            ink: Theme.textOnAccent
        }
    }
}
