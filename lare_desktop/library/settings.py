"""Changing a library's settings, with each change checked."""

from dataclasses import fields
from typing import Any

from lare_desktop.core.errors import UsageError
from lare_desktop.core.settings import Settings
from lare_desktop.method.recipes import METHODS
from lare_desktop.models.catalogue import find_model
from lare_desktop.models.devices import DEVICES
from lare_desktop.store import state
from lare_desktop.store.database import Database

_NAMES = {field.name for field in fields(Settings)} - {"analysers_off"}  # see `analysers.switch`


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
