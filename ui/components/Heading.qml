import QtQuick
import QtQuick.Layouts

Label {
    Layout.fillWidth: true
    font.weight: Font.DemiBold
    Accessible.role: Accessible.Heading
}
