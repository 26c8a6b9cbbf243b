"""A library's settings, with the defaults filled in and each change checked."""

from dataclasses import fields, replace
from typing import Any

from lare_desktop.core.errors import UsageError
from lare_desktop.core.settings import Settings
from lare_desktop.method.recipes import DEFAULT_METHOD, METHODS
from lare_desktop.models.catalogue import DEFAULT_MODEL, find_model
from lare_desktop.models.devices import DEVICES
from lare_desktop.store import state
from lare_desktop.store.database import Database

_NAMES = {field.name for field in fields(Settings)}


def load_settings(db: Database) -> Settings:
    stored = {name: value for name, value in state.read_settings(db).items() if name in _NAMES}
    settings = replace(Settings(DEFAULT_MODEL, DEFAULT_METHOD), **stored)
    return replace(settings, exclusions=tuple(settings.exclusions))


def check_changes(**changes: Any) -> None:
    for name in changes.keys() - _NAMES:
        raise UsageError(f"There is no setting called {name}.")
    if "model" in changes:
        find_model(changes["model"])
    for name, choices in (("method", METHODS), ("device", DEVICES)):
        if name in changes and changes[name] not in choices:
            raise UsageError(f"Unknown {name} {changes[name]}. Choose from {', '.join(choices)}.")
    if isinstance(changes.get("exclusions"), str):
        raise UsageError("Exclusions are a list of patterns.")


def change_settings(db: Database, **changes: Any) -> None:
    check_changes(**changes)
    if "exclusions" in changes:
        patterns = (pattern.strip() for pattern in changes["exclusions"])
        changes["exclusions"] = list(dict.fromkeys(filter(None, patterns)))
    state.write_settings(db, **changes)
