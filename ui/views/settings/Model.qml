pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lare
import "../../components"

ScrollColumn {
    topPadding: 4

    DownloadCard {}
    DetectorCard {}

    Heading {
        Layout.topMargin: 14
        text: qsTr("Method")
    }
    Note {
        text: App.models.switching ? qsTr("A new index is being built. The old one answers searches until it is ready.") : qsTr("Another method or model means indexing again. LARE first says how long that will take.")
    }
    Card {
        component Method: Choice {
            required property string method

            on: App.models.method === method
            onClicked: App.models.switch_to(App.models.model, method)
        }

        Method {
            method: "lare"
            text: qsTr("Standard")
            note: qsTr("Finds small things and shows where they are")
            aside: qsTr("Recommended")
        }
        Method {
            method: "thorough"
            text: qsTr("Thorough")
            note: qsTr("Looks closely at more of each photo; best with a graphics card")
        }
        Method {
            method: "global"
            text: qsTr("Whole photo only")
            note: qsTr("Quickest to index, but misses small things and draws no boxes")
        }
        Method {
            method: "paper"
            text: qsTr("As published")
            note: qsTr("The research paper’s own recipe, for comparison")
        }
    }

    Heading {
        Layout.topMargin: 14
        text: qsTr("Model")
    }
    Card {
        Repeater {
            model: App.models.choices

            Choice {
                required property var modelData

                text: modelData.title
                note: modelData.multilingual ? qsTr("Many languages") : qsTr("English")
                aside: modelData.installed ? qsTr("On this computer") : qsTr("%1 download").arg(modelData.size)
                on: App.models.model === modelData.id
                onClicked: App.models.switch_to(modelData.id, App.models.method)
            }
        }
    }
}
