pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lare
import "../../components"

ScrollColumn {
    id: panel

    objectName: "filterPanel"
    padding: Theme.margin
    topPadding: 14
    spacing: 22

    component Section: ColumnLayout {
        id: section

        required property var modelData
        readonly property string kind: modelData.kind
        readonly property string hint: modelData.hint // for the field, if a value can be typed
        property bool expanded: false
        readonly property int few: choices.every(choice => choice.label.length < 5) ? 9 : 5 // about three lines
        readonly property var choices: App.filters.choices[kind] ?? []

        visible: choices.length > 0 || hint !== ""
        spacing: 8

        RowLayout {
            spacing: 7

            Icon {
                name: section.modelData.icon
                size: 16
                color: Theme.muted
            }
            Heading {
                text: section.modelData.title
                font.pixelSize: Theme.body - 1
            }
        }
        Flow {
            Layout.fillWidth: true
            visible: section.choices.length > 0
            spacing: 6

            Repeater {
                model: Math.min(section.choices.length, section.expanded ? Infinity : section.few)

                Chip {
                    required property int index
                    readonly property var choice: section.choices[index]

                    objectName: "choice"
                    text: (section.modelData.capitals ? choice?.label.toUpperCase() : choice?.label) ?? ""
                    note: choice?.count ?? ""
                    widest: section.width
                    on: App.search.chips.some(chip => chip.kind === section.kind && !chip.negated && chip.value.toLowerCase() === choice?.value.toLowerCase())
                    onClicked: App.search.toggle_filter(section.kind, choice.value)
                }
            }
            Button {
                implicitHeight: 28
                visible: section.choices.length > section.few
                flat: true
                text: section.expanded ? qsTr("Fewer") : qsTr("More")
                onClicked: section.expanded = !section.expanded
            }
        }
        Field {
            Layout.fillWidth: true
            implicitHeight: 30
            visible: section.hint !== ""
            placeholderText: section.hint
            Accessible.name: section.modelData.title
            onTextEdited: problem.text = ""
            onAccepted: {
                problem.text = App.search.toggle_filter(section.kind, text);
                if (!problem.text)
                    clear();
            }
        }
        Note {
            id: problem

            color: Theme.problem
            font.pixelSize: Theme.small
        }
    }

    RowLayout {
        Layout.bottomMargin: -8

        Heading {
            Layout.preferredHeight: 28
            text: qsTr("Filters")
            font.pixelSize: Theme.large
        }
        Button {
            Layout.rightMargin: -8
            implicitHeight: 28
            visible: App.search.chips.length > 0
            flat: true
            text: qsTr("Clear")
            onClicked: App.search.clear_filters()
        }
    }
    Repeater {
        model: App.filters.sections

        Section {}
    }
}
