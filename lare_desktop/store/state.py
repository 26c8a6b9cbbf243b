"""What processes tell each other through the library: settings and progress."""

import json
from dataclasses import asdict, fields, replace
from typing import Any

from lare_desktop.core.settings import Settings
from lare_desktop.core.status import Progress
from lare_desktop.store.database import Database, change_count, rows, transaction, value


def read_settings(db: Database) -> dict[str, Any]:
    return {name: json.loads(text) for name, text in rows(db, "SELECT name, value FROM settings")}


def load_settings(db: Database) -> Settings:
    """With the defaults filled in."""
    names = {field.name for field in fields(Settings)}
    stored: dict[str, Any] = {
        name: tuple(setting) if isinstance(setting, list) else setting
        for name, setting in read_settings(db).items()
        if name in names
    }
    return Settings(**stored)


def write_settings(db: Database, **values: Any) -> None:
    with transaction(db, changes_results=False):
        db.executemany(
            "REPLACE INTO settings VALUES (?, ?)",
            [(name, json.dumps(setting)) for name, setting in values.items()],
        )


def read_progress(db: Database) -> Progress:
    """What an indexer last published, whether or not it still runs."""
    published = json.loads(value(db, "SELECT progress FROM state") or "{}")
    return replace(Progress(**published), changes=change_count(db))


def publish_progress(db: Database, progress: Progress) -> None:
    with transaction(db, changes_results=False):
        db.execute("UPDATE state SET progress = ?", (json.dumps(asdict(progress)),))
