"""Writes what people have said of a photo straight into a library."""

import os

from lare_desktop.core.text import fold
from lare_desktop.store.database import value


def describe(writer, name, caption=None, rating=None, is_screenshot=False, latitude=None, **labels):
    file = value(writer.db, "SELECT id FROM files WHERE path = ?", os.fsencode(writer.top / name))
    writer.db.execute("DELETE FROM descriptions WHERE file_id = ?", (file,))
    writer.db.execute(
        "INSERT INTO descriptions (file_id, caption, folded_caption, rating, is_screenshot,"
        " latitude) VALUES (?, ?, ?, ?, ?, ?)",
        (file, caption, caption and fold(caption), rating, is_screenshot, latitude),
    )
    writer.db.executemany(
        "INSERT INTO labels (file_id, kind, label, folded) VALUES (?, ?, ?, ?)",
        [(file, kind, it, fold(it)) for kind, names in labels.items() for it in names],
    )


def kept(library, query):
    """The first letter of the name of each file that passes the filters; c is at the lake."""
    results = library.timeline_results(library.timeline(query).files)
    return "".join(sorted("c" if "lake" in it.path.name else it.path.name[0] for it in results))
