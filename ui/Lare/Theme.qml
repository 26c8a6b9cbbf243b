pragma Singleton
import QtQuick

QtObject {
    readonly property bool dark: App.preferences?.theme === "dark" || (App.preferences?.theme !== "light" && Application.styleHints.colorScheme === Qt.ColorScheme.Dark)

    readonly property color canvas: dark ? "#141416" : "#ffffff"
    readonly property color raised: dark ? "#242428" : "#ffffff"
    readonly property color thumb: dark ? "#45454c" : "#ffffff"
    readonly property color text: dark ? "#f3f3f5" : "#1a1a1e"
    readonly property color muted: dark ? "#a2a2ac" : "#66666f"
    readonly property color faint: dark ? "#6c6c76" : "#a4a4ad"
    readonly property color fill: Qt.alpha(text, dark ? 0.075 : 0.055)
    readonly property color hover: Qt.alpha(text, dark ? 0.12 : 0.09)
    readonly property color pressed: Qt.alpha(text, dark ? 0.18 : 0.14)
    readonly property color line: Qt.alpha(text, 0.1)
    readonly property color scrim: dark ? "#a0000000" : "#59000000"

    readonly property color accent: "#ffb224"
    readonly property color accentText: dark ? accent : "#a05a00" // legible on the canvas
    readonly property color accentWash: Qt.alpha(accent, dark ? 0.16 : 0.2)
    readonly property color textOnAccent: "#241700"
    readonly property color problem: dark ? "#ff8577" : "#c4321f"

    // Over photos, whatever the theme.
    readonly property color badge: "#a8101014"
    readonly property color dimming: "#54000000"

    readonly property int small: 12
    readonly property int body: 14
    readonly property int large: 16
    readonly property int title: 21
    readonly property int hero: 32

    readonly property int margin: 20
    readonly property int control: 34
    readonly property int bar: 60
    readonly property int radius: 9
    readonly property int leastBox: 14
    readonly property int quick: 120
    readonly property int gentle: 240

    function icon(name: string): url {
        return name ? Qt.resolvedUrl(`../../resources/icons/${name}.svg`) : "";
    }

    function number(count: int): string {
        return Number(count).toLocaleString(Qt.locale(Qt.locale().name === "C" ? "en_US" : ""), "f", 0);
    }

    function photos(count: int): string {
        return count === 1 ? qsTr("1 photo") : qsTr("%1 photos").arg(number(count));
    }

    // Qt reads Ctrl in a shortcut as Command on macOS.
    function keys(sequence: string): string {
        return Qt.platform.os === "osx" ? sequence.replace(/Ctrl\+?/g, "⌘").replace(/Shift\+?/g, "⇧") : sequence;
    }
}
