import QtQuick
import Lare
import "../../components"

// Why the grid is empty, and what to do about it.
EmptyState {
    id: empty

    readonly property string reason: {
        if (App.models.model === "")
            return "opening";
        if (App.gallery.kind === "duplicates")
            return "no duplicates";
        if (!App.settings.indexed && App.gallery.kind !== "stack")
            return ["idle", "error", "paused", "on_battery"].includes(App.indexing.state) ? (App.indexing.state !== "idle" ? "held up" : App.folders.adding ? "starting" : "no photos") : "starting";
        if (App.browser.problem)
            return "problem";
        if (App.gallery.kind === "results" && App.browser.has_nearest)
            return "no match";
        return App.browser.filtered ? "filtered out" : "starting";
    }
    readonly property var wording: ({
            "opening": ["", qsTr("Opening your library"), ""],
            "no duplicates": ["stack", qsTr("No duplicates"), qsTr("No photo is in your folders twice.")],
            "no photos": ["photo", qsTr("No photos in these folders"), qsTr("Photos that you put there will appear here by themselves.")],
            "held up": [App.indexing.state === "error" ? "warning" : "pause", App.indexing.headline, App.indexing.explanation],
            "starting": ["", qsTr("Reading your first photos"), qsTr("They appear here as they become searchable, newest first.")],
            "problem": ["warning", qsTr("The search did not work"), App.browser.problem],
            "no match": ["search", qsTr("No good match"), App.settings.pending ? qsTr("It may be among the %1 still to be indexed, or too small to stand out.").arg(Theme.photos(App.settings.pending)) : qsTr("It may still be in your photos: small or unusual things can be missed. Try other words, or look through the nearest.")],
            "filtered out": ["filter", qsTr("No photos pass these filters"), qsTr("Remove a filter to see more.")]
        }[reason])

    objectName: "nothingListed"
    busy: glyph === ""
    glyph: wording[0]
    title: wording[1]
    text: wording[2]

    Button {
        objectName: "showNearest"
        visible: empty.reason === "no match"
        primary: true
        text: qsTr("Show nearest photos")
        onClicked: App.browser.show_nearest()
    }
    Button {
        visible: App.search.chips.length > 0 && ["no match", "filtered out"].includes(empty.reason)
        text: qsTr("Clear filters")
        onClicked: App.search.clear_filters()
    }
    Button {
        visible: empty.reason === "no photos"
        primary: true
        text: qsTr("Add a folder…")
        onClicked: App.folders.choose()
    }
    Button {
        visible: empty.reason === "held up" && App.indexing.state !== "error"
        primary: true
        text: App.settings.paused ? qsTr("Resume") : qsTr("Index on battery too")
        onClicked: App.settings.paused ? App.settings.set_paused(false) : App.settings.set_pause_on_battery(false)
    }
    Button {
        visible: empty.reason === "problem"
        text: qsTr("Try again")
        onClicked: App.browser.refresh()
    }
}
