pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Lare
import "../../components"

Rectangle {
    id: box

    readonly property bool empty: input.length === 0 && App.search.chips.length === 0 && App.search.example_name === ""
    readonly property bool typing: input.activeFocus
    readonly property bool busy: App.search.reading || App.browser.loading || (App.search.example_name !== "" && App.search.example_preview === "")

    signal finished // the keyboard moves on to the photos

    function activate(): void {
        input.forceActiveFocus();
        input.selectAll();
    }

    function offerRecent(): void {
        if (empty && App.preferences.recent.length > 0) {
            recent.active = true;
            (recent.item as RecentSearches).open();
        }
    }

    function recentShown(): RecentSearches {
        const popup = recent.item as RecentSearches;
        return popup?.visible ? popup : null;
    }

    implicitHeight: 40
    radius: 12
    color: Theme.fill
    border.width: typing ? 1.5 : 0
    border.color: App.search.complaint ? Theme.problem : Theme.accent
    onEmptyChanged: recentShown()?.close()

    Connections {
        target: App.search

        function onRewritten(text: string): void {
            input.text = text;
            App.completer.dismiss();
        }

        function onRefused(): void {
            input.forceActiveFocus();
        }
    }

    Timer {
        id: slow

        interval: 350
        running: box.busy
    }

    MouseArea {
        anchors.fill: parent
        cursorShape: Qt.IBeamCursor
        onClicked: input.forceActiveFocus()
    }

    RowLayout {
        anchors.fill: parent
        anchors.leftMargin: 12
        anchors.rightMargin: 5
        spacing: 4

        Icon {
            visible: !spinner.visible
            name: "search"
            size: 18
            color: Theme.muted
        }
        ProgressRing {
            id: spinner

            visible: box.busy && !slow.running
        }

        Flickable {
            Layout.preferredWidth: Math.min(contentWidth, box.width * 0.58)
            Layout.fillHeight: true
            visible: App.search.chips.length > 0 || App.search.example_name !== ""
            contentWidth: chips.width
            contentX: Math.max(contentWidth - width, 0)
            flickableDirection: Flickable.HorizontalFlick
            boundsBehavior: Flickable.StopAtBounds
            clip: true

            Row {
                id: chips

                y: 6
                leftPadding: 4
                rightPadding: 3
                spacing: 4

                Chip {
                    objectName: "exampleChip"
                    visible: text !== ""
                    text: App.search.example_name
                    glyph: "photo"
                    picture: App.search.example_preview
                    widest: 180
                    on: true
                    removable: true
                    onClicked: App.search.remove_example()
                }
                Repeater {
                    model: App.search.chips

                    Chip {
                        required property var modelData
                        required property int index

                        objectName: "filterChip"
                        text: modelData.negated ? qsTr("not %1").arg(modelData.value) : modelData.value
                        glyph: modelData.icon
                        on: true
                        removable: true
                        onClicked: {
                            input.forceActiveFocus();
                            App.search.remove_chip(index);
                        }
                    }
                }
            }
        }

        Field {
            id: input

            objectName: "searchField"
            Layout.fillWidth: true
            Layout.fillHeight: true
            leftPadding: 4
            background: null
            font.pixelSize: Theme.body + 1
            placeholderText: box.empty ? qsTr("Search for anything in your photos") : qsTr("Add words")
            Accessible.name: qsTr("Search")
            Accessible.searchEdit: true
            onTextEdited: {
                App.search.edit(text, cursorPosition === length);
                App.completer.complete(cursorPosition === length ? text : "");
            }
            onReleased: box.offerRecent()
            onActiveFocusChanged: {
                if (!activeFocus) {
                    box.recentShown()?.close();
                    App.completer.dismiss();
                }
            }

            Keys.onPressed: event => {
                const popup = box.recentShown(), enter = event.key === Qt.Key_Return || event.key === Qt.Key_Enter;
                const rows = event.key === Qt.Key_Down ? 1 : event.key === Qt.Key_Up ? -1 : 0;
                if (completions.visible && rows) {
                    completions.step(rows);
                } else if (completions.visible && (event.key === Qt.Key_Tab || (enter && completions.current >= 0))) {
                    completions.choose(Math.max(completions.current, 0));
                } else if (popup && rows) {
                    popup.step(rows);
                } else if (popup && enter) {
                    popup.choose(popup.current);
                } else if (enter) {
                    box.finished();
                    App.search.submit();
                } else if (event.key === Qt.Key_Down) {
                    box.finished();
                    App.gallery.move("first", false, false);
                } else if (event.key === Qt.Key_Backspace && cursorPosition === 0 && selectedText === "" && !event.isAutoRepeat) {
                    App.search.remove_last();
                } else if (!(event.matches(StandardKey.Paste) && App.files.paste())) {
                    return;
                }
                event.accepted = true;
            }
        }

        IconButton {
            implicitHeight: 30
            visible: !box.empty
            text: qsTr("Clear the search")
            glyph: "close"
            glyphSize: 17
            keys: qsTr("Esc")
            onClicked: {
                App.search.clear();
                input.forceActiveFocus();
            }
        }
        IconButton {
            implicitHeight: 30
            text: qsTr("Search by a picture")
            glyph: "photo"
            glyphSize: 18
            keys: "Ctrl+P"
            onClicked: App.files.choose_example()
        }
    }

    Loader {
        id: recent

        anchors.fill: parent
        active: false
        sourceComponent: RecentSearches {
            parent: box
        }
    }

    Completions {
        id: completions

        onChosen: query => {
            App.search.edit(query, false);
            App.search.submit();
            App.completer.dismiss();
        }
    }

    Popover {
        y: box.height + 8
        width: box.width
        visible: App.search.complaint !== "" && !completions.visible
        padding: 14
        closePolicy: T.Popup.NoAutoClose

        contentItem: Note {
            objectName: "complaint"
            text: App.search.complaint
            color: Theme.problem
        }
    }
}
