import QtQuick
import QtQuick.Layouts
import Lare
import "../../components"

ScrollColumn {
    topPadding: 4
    spacing: 14

    component Setting: RowLayout {
        property alias title: words.title
        property alias note: words.note

        Layout.margins: 12
        spacing: 16

        Titled {
            id: words
        }
    }

    Card {
        Setting {
            title: qsTr("Appearance")

            Segmented {
                value: App.preferences.theme
                options: [
                    {
                        value: "system",
                        text: qsTr("System")
                    },
                    {
                        value: "light",
                        text: qsTr("Light")
                    },
                    {
                        value: "dark",
                        text: qsTr("Dark")
                    }
                ]
                onChosen: value => App.preferences.set_theme(value)
            }
        }
        Setting {
            id: login

            title: qsTr("Start at login")
            note: App.tray.available ? qsTr("Waits in the tray, keeping new photos searchable") : qsTr("Keeps new photos searchable")

            Switch {
                text: login.title
                on: App.program.starts_at_login
                onClicked: App.program.set_starts_at_login(!on)
            }
        }
    }
    Card {
        Setting {
            id: battery

            title: qsTr("Pause indexing on battery")
            note: qsTr("Carries on when you plug in")

            Switch {
                text: battery.title
                on: App.settings.pause_on_battery
                onClicked: App.settings.set_pause_on_battery(!on)
            }
        }
        Setting {
            title: qsTr("Index with")
            note: qsTr("A graphics card is quickest")

            Segmented {
                value: App.settings.device
                options: [
                    {
                        value: "auto",
                        text: qsTr("Automatic")
                    },
                    {
                        value: "cpu",
                        text: qsTr("Processor")
                    },
                    {
                        value: Qt.platform.os === "osx" ? "mps" : "cuda",
                        text: Qt.platform.os === "osx" ? qsTr("Apple GPU") : qsTr("NVIDIA GPU")
                    }
                ]
                onChosen: value => App.settings.set_device(value)
            }
        }
    }
    Card {
        Setting {
            title: qsTr("LARE Desktop %1").arg(App.program.version)
            note: qsTr("The library is kept in %1").arg(App.program.library)
        }
    }
}
