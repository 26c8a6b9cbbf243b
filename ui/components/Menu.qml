import QtQuick
import QtQuick.Templates as T

T.Menu {
    id: menu

    implicitWidth: 290
    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    padding: 6
    margins: 8
    modal: true
    dim: false
    popupType: T.Popup.Item

    contentItem: ListView {
        implicitHeight: contentHeight
        model: menu.contentModel
        currentIndex: menu.currentIndex
        interactive: false
    }
    background: Surface {
        radius: 12
    }
}
