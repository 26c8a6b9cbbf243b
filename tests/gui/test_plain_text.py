import re

from lare_desktop.core.paths import shipped


def test_only_the_plain_label_draws_text():
    """Qt's own text items, and the tooltips and controls of its styles, guess at markup."""
    guessing = r"\b(Text|TextEdit|TextArea) \{|\bToolTip\.|textFormat|QtQuick\.Controls(?!\.impl)"
    views = {file.name: file.read_text() for file in shipped("ui").rglob("*.qml")}
    assert [name for name, text in views.items() if re.search(guessing, text)] == ["Label.qml"]
    assert "textFormat: Text.PlainText" in views["Label.qml"]
