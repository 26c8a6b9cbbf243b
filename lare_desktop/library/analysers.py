"""Which analysers are on, and how much awaits each."""

from lare_desktop.core.errors import UsageError
from lare_desktop.core.status import AnalyserStatus
from lare_desktop.indexing.analysers import Analysers, in_use
from lare_desktop.models.install import is_installed
from lare_desktop.store import profiles, state, tasks
from lare_desktop.store.database import Database


def waiting(db: Database, kinds: Analysers) -> dict[str, int]:
    """Pictures, by analyser. None await one that is off, or that the method does not use."""
    used = in_use(kinds, state.load_settings(db), profiles.target_profile_id(db))
    return {kind.name: 0 for kind in kinds} | {it.name: tasks.count_waiting(db, it) for it in used}


def statuses(db: Database, kinds: Analysers) -> list[AnalyserStatus]:
    settings, counts = state.load_settings(db), waiting(db, kinds)
    return [
        AnalyserStatus(
            name=it.name,
            purpose=it.purpose,
            on=it.is_on,
            optional=it.optional,
            model=it.model,
            installed=it.model is None or is_installed(it.model),
            waiting=counts[it.name],
        )
        for it in (kind(settings, None) for kind in kinds)
    ]


def check_optional(kinds: Analysers, names: list[str]) -> None:
    optional = [kind.name for kind in kinds if kind.optional]
    for name in set(names) - set(optional):
        is_needed = any(kind.name == name for kind in kinds)
        cause = f"{name} is always on" if is_needed else f"There is no analyser called {name}"
        raise UsageError(f"{cause}. `lare analysers` lists them.")


def switch(db: Database, kinds: Analysers, names: list[str], *, on: bool) -> None:
    """What one has found is kept while it is off."""
    check_optional(kinds, names)
    off = set(state.load_settings(db).analysers_off)
    state.write_settings(db, analysers_off=sorted(off - set(names) if on else off | set(names)))
