import QtQuick

// An image over `area`, which is in fractions of its parent. It fades in once it is decoded.
Image {
    property rect area: Qt.rect(0, 0, 1, 1)

    x: area.x * parent.width
    y: area.y * parent.height
    width: area.width * parent.width
    height: area.height * parent.height
    asynchronous: true
    opacity: status === Image.Ready ? 1 : 0

    Behavior on opacity {
        id: fade

        NumberAnimation {
            duration: fade.targetValue ? 130 : 0
        }
    }
}
