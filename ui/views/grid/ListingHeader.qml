pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Lare
import "../../components"
import "../search"

// Says what the grid lists, and holds the ways of viewing it.
RowLayout {
    id: header

    readonly property string kind: App.gallery.kind
    readonly property int count: App.gallery.count
    readonly property bool ranked: kind === "results" && count > 0
    readonly property int refinementWidth: 140 // kept free, so that no control comes and goes with it
    // What is left for the controls, which give way one by one in a narrow window.
    readonly property real room: width - title.implicitWidth - (readings.visible ? readings.width : 0) - (suggestions.visible ? suggestions.width : 0) - (ranked ? refinementWidth : 0)

    spacing: 10

    IconButton {
        Layout.leftMargin: -6
        Layout.rightMargin: -4
        visible: App.browser.can_go_back
        text: qsTr("Back")
        glyph: "back"
        keys: qsTr("Esc")
        onClicked: App.browser.go_back()
    }
    Heading {
        id: title

        objectName: "listingTitle"
        Layout.fillWidth: false
        visible: text !== ""
        font.pixelSize: Theme.title
        font.letterSpacing: -0.3
        text: {
            const matches = App.browser.matches;
            if (header.kind === "stack")
                return qsTr("Stack");
            if (header.kind === "duplicates")
                return qsTr("Duplicates");
            if (header.kind === "timeline" || !header.count)
                return App.gallery.month;
            if (App.browser.more_matches)
                return qsTr("%1+ matches").arg(Theme.number(matches));
            return matches > 1 ? qsTr("%1 matches").arg(Theme.number(matches)) : matches ? qsTr("1 match") : qsTr("Nearest photos");
        }
    }
    Label {
        Layout.topMargin: 5
        visible: header.kind !== "results" && header.count > 0
        color: Theme.muted
        font.pixelSize: Theme.body - 1
        text: {
            if (header.kind === "duplicates")
                return header.count === 1 ? qsTr("1 set of copies") : qsTr("%1 sets of copies").arg(Theme.number(header.count));
            if (header.kind === "stack")
                return qsTr("%1 files").arg(Theme.number(header.count));
            return (App.browser.filtered ? qsTr("%1 pass the filters") : qsTr("%1 in all")).arg(Theme.photos(header.count));
        }
    }

    Item {
        Layout.fillWidth: true
        Layout.fillHeight: true
        clip: true

        Row {
            anchors.verticalCenter: parent.verticalCenter
            leftPadding: title.visible ? 8 : 3
            spacing: 14

            ChipRow {
                id: readings

                visible: chips.length > 0 && (header.kind === "results" || header.kind === "timeline")
                title: qsTr("Read as")
                chips: App.search.readings
                applied: true
                onChosen: index => App.search.undo_reading(index)
            }
            ChipRow {
                id: suggestions

                visible: chips.length > 0 && header.kind === "results"
                title: qsTr("Filter by")
                chips: App.search.suggestions
                onChosen: index => App.search.accept_suggestion(index)
            }
            Refinement {
                visible: header.kind === "results"
            }
        }
    }

    Segmented {
        visible: header.ranked && header.room > 400
        value: App.search.by_date
        options: [
            {
                value: false,
                text: qsTr("Best")
            },
            {
                value: true,
                text: qsTr("Newest")
            }
        ]
        onChosen: value => App.search.sort_by_date(value)
    }
    Segmented {
        visible: header.ranked && header.room > 265
        value: App.preferences.crops_only
        options: [
            {
                value: false,
                text: qsTr("Photos"),
                glyph: "photo",
                keys: "C"
            },
            {
                value: true,
                text: qsTr("Crops"),
                glyph: "crop",
                keys: "C"
            }
        ]
        onChosen: value => {
            if (value !== App.preferences.crops_only)
                App.preferences.toggle("crops_only");
        }
    }

    RowLayout {
        Layout.rightMargin: -6
        visible: header.count > 0 && header.room > 80
        spacing: 0

        IconButton {
            implicitHeight: 28
            focusPolicy: Qt.NoFocus
            text: qsTr("Smaller tiles")
            glyph: "minus"
            glyphSize: 16
            keys: "Ctrl+−"
            onClicked: App.preferences.step_tile_size(-1)
        }
        T.Slider {
            id: slider

            implicitWidth: 84
            implicitHeight: 28
            visible: header.room > 490
            to: App.preferences.tile_sizes.length - 1
            stepSize: 1
            snapMode: T.Slider.SnapAlways
            focusPolicy: Qt.TabFocus
            value: App.preferences.tile_sizes.indexOf(App.preferences.tile_size)
            Accessible.name: qsTr("Tile size")
            onMoved: App.preferences.set_tile_size(App.preferences.tile_sizes[Math.round(value)])

            background: Rectangle {
                y: 12
                height: 4
                radius: 2
                color: Theme.hover
            }
            handle: Rectangle {
                x: Math.round(slider.visualPosition * (slider.width - width))
                y: 7
                implicitWidth: 14
                implicitHeight: 14
                radius: 7
                color: slider.pressed ? Theme.text : Theme.muted

                FocusRing {
                    visible: slider.visualFocus
                }
            }
        }
        IconButton {
            implicitHeight: 28
            focusPolicy: Qt.NoFocus
            text: qsTr("Larger tiles")
            glyph: "plus"
            glyphSize: 16
            keys: "Ctrl++"
            onClicked: App.preferences.step_tile_size(1)
        }
    }
}
