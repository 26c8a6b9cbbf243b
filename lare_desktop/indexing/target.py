"""Choosing the profile to index with."""

import logging

from lare_desktop.core.settings import Settings
from lare_desktop.models.install import is_installed
from lare_desktop.store import profiles
from lare_desktop.store.database import Database
from lare_desktop.store.profiles import StoredProfile

log = logging.getLogger(__name__)


def choose_target(
    db: Database, settings: Settings, known: StoredProfile | None
) -> StoredProfile | None:
    """The one that the settings call for, which may be `known`. None if its model is missing."""
    if known is None or known.id != profiles.target_profile_id(db):
        known = profiles.target_profile(db)
    if _is_chosen(known, settings):
        return known
    active = profiles.active_profile(db)
    if active and _is_chosen(active, settings):  # a switch was called off
        profile = active.profile
    elif is_installed(settings.model):
        from lare_desktop.models.profiles import new_profile

        profile = new_profile(settings.model, settings.method)
    else:
        return None
    log.info("Indexing with %s, method %s", profile.model, profile.method)
    return profiles.set_target(db, profile)


def _is_chosen(stored: StoredProfile | None, settings: Settings) -> bool:
    chosen = settings.model, settings.method
    return stored is not None and (stored.profile.model, stored.profile.method) == chosen
