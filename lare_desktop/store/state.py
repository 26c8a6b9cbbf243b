"""What processes tell each other through the library: settings, requests and progress."""

import json
from dataclasses import asdict, fields, replace
from typing import Any

from lare_desktop.core.errors import LareError
from lare_desktop.core.settings import Settings
from lare_desktop.core.status import IndexRun, Progress
from lare_desktop.store.database import Database, change_count, rows, transaction, value

_UNCLAIMED_ANSWER_SECONDS = 24 * 3600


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


def add_request(db: Database, *, quick: bool) -> int:
    """Asks whichever indexer runs to scan every folder, and to answer when all is indexed."""
    with transaction(db, changes_results=False):
        db.execute(
            "DELETE FROM requests WHERE answered < unixepoch() - ?", (_UNCLAIMED_ANSWER_SECONDS,)
        )
        return int(value(db, "INSERT INTO requests (quick) VALUES (?) RETURNING id", quick))


def open_requests(db: Database) -> dict[int, bool]:
    """Each unanswered request, and whether stage one is enough for it."""
    return dict(rows(db, "SELECT id, quick FROM requests WHERE answer IS NULL"))


def answer_request(db: Database, request: int, answer: IndexRun | LareError) -> None:
    told = {"error": str(answer)} if isinstance(answer, LareError) else asdict(answer)
    with transaction(db, changes_results=False):
        db.execute(
            "UPDATE requests SET answer = ?, answered = unixepoch() WHERE id = ?",
            (json.dumps(told), request),
        )


def read_answer(db: Database, request: int) -> IndexRun | None:
    """None while the indexer is at it. Raises the fault that stopped it, if one did."""
    answer = value(db, "SELECT answer FROM requests WHERE id = ?", request)
    if answer is None:
        return None
    told = json.loads(answer)
    if "error" in told:
        raise LareError(told["error"])
    return IndexRun(**told)


def withdraw_request(db: Database, request: int) -> None:
    with transaction(db, changes_results=False):
        db.execute("DELETE FROM requests WHERE id = ?", (request,))
