import QtQuick
import Lare
import "../../components"

DropArea {
    id: target

    function isImage(format: string): bool {
        return format.startsWith("image/");
    }

    enabled: !App.files.dragging
    // Always a copy, from the first moment: told of a move, the other app would delete the file.
    onEntered: drag => {
        drag.action = Qt.CopyAction;
        drag.accepted = drag.hasUrls || drag.formats.some(isImage);
    }
    onPositionChanged: drag => drag.accept(Qt.CopyAction)
    onDropped: drop => {
        App.viewer.close();
        if (drop.formats.some(isImage) && !drop.urls.some(url => url.toString().startsWith("file:")))
            App.files.drop_picture(drop.getDataAsArrayBuffer(drop.formats.find(isImage)));
        else
            App.files.drop_files(drop.getDataAsString("text/uri-list"));
        drop.accept(Qt.CopyAction);
    }

    Loader {
        anchors.fill: parent
        active: target.containsDrag
        sourceComponent: Rectangle {
            color: Qt.alpha(Theme.canvas, 0.94)

            Rectangle {
                anchors.fill: parent
                anchors.margins: 14
                radius: 16
                color: "transparent"
                border.width: 2
                border.color: Theme.accent
            }
            EmptyState {
                glyph: "photo"
                title: qsTr("Drop a picture to search by it")
                text: qsTr("Or drop a folder to add it to the library.")
            }
        }
    }
}
