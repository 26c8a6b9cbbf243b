"""The profiles that a library holds vectors for, and the switch from one to another."""

from dataclasses import dataclass

from lare_desktop.core.profile import Profile
from lare_desktop.store.database import Database, GarbledError, one, rows, transaction, value

# Searches look up single rows, and sqlite-vec walks a chunk's pages to reach one.
CHUNK_SIZE = 16
_FIELDS = "model, method, dimensions, definition"


@dataclass(frozen=True)
class StoredProfile:
    id: int
    profile: Profile


def whole_table(profile_id: int) -> str:
    """The vec0 table of a profile's whole-photo vectors."""
    return f"whole_{profile_id:d}"


def active_profile_id(db: Database) -> int | None:
    found: int | None = value(db, "SELECT active_profile FROM state")
    return found


def target_profile_id(db: Database) -> int | None:
    found: int | None = value(db, "SELECT target_profile FROM state")
    return found


def active_profile(db: Database) -> StoredProfile | None:
    """The profile that answers searches."""
    return stored_profile(db, active_profile_id(db))


def target_profile(db: Database) -> StoredProfile | None:
    """The profile that the indexer fills: the active one, except during a switch."""
    return stored_profile(db, target_profile_id(db))


def stored_profile(db: Database, profile_id: int | None) -> StoredProfile | None:
    row = one(
        db,
        f"SELECT id, fingerprint, {_FIELDS} FROM profiles WHERE id = ?",
        profile_id,
    )
    if row is None:
        return None
    profile = Profile(*row[2:])
    if profile.fingerprint != row[1]:
        raise GarbledError("a garbled record of its model")
    return StoredProfile(row[0], profile)


def garbled_profiles(db: Database) -> list[StoredProfile]:
    found = rows(db, f"SELECT id, fingerprint, {_FIELDS} FROM profiles")
    stored = [(StoredProfile(row[0], Profile(*row[2:])), row[1]) for row in found]
    return [it for it, fingerprint in stored if it.profile.fingerprint != fingerprint]


def restore_profile(db: Database, profile: Profile) -> bool:
    """Writes its definition again. False if the library has no such profile."""
    with transaction(db):
        query = "UPDATE profiles SET definition = ? WHERE fingerprint = ? RETURNING id"
        return bool(rows(db, query, profile.definition, profile.fingerprint))


def drop_profile(db: Database, profile_id: int) -> None:
    """With all its vectors."""
    with transaction(db):
        db.execute(
            "UPDATE state SET active_profile = nullif(active_profile, ?1),"
            " target_profile = nullif(target_profile, ?1)",
            (profile_id,),
        )
        db.execute("UPDATE state SET active_profile = coalesce(active_profile, target_profile)")
        db.execute(f"DROP TABLE {whole_table(profile_id)}")
        db.execute("DELETE FROM profiles WHERE id = ?", (profile_id,))


def add_profile(db: Database, profile: Profile) -> StoredProfile:
    """Finds the profile, or else stores it."""
    with transaction(db):
        found = value(db, "SELECT id FROM profiles WHERE fingerprint = ?", profile.fingerprint)
        if found is None:
            found = value(
                db,
                "INSERT INTO profiles (fingerprint, model, method, dimensions, definition)"
                " VALUES (?, ?, ?, ?, ?) RETURNING id",
                profile.fingerprint,
                profile.model,
                profile.method,
                profile.dimensions,
                profile.definition,
            )
            create_whole_table(db, found, profile.dimensions)
    return StoredProfile(found, profile)


def create_whole_table(db: Database, profile_id: int, dimensions: int) -> None:
    db.execute(
        f"CREATE VIRTUAL TABLE {whole_table(profile_id)} USING vec0(embedding"
        f" float[{dimensions:d}] distance_metric=cosine, chunk_size={CHUNK_SIZE})"
    )


def set_target(db: Database, profile: Profile) -> StoredProfile:
    """Makes it the one to index with. It answers at once if no other profile has vectors."""
    with transaction(db):
        stored = add_profile(db, profile)
        db.execute("UPDATE state SET target_profile = ?", (stored.id,))
        if not has_vectors(db, active_profile_id(db)):
            db.execute("UPDATE state SET active_profile = target_profile")
        _note_retirements(db)
    return stored


def activate(db: Database, profile_id: int) -> None:
    """Ends the switch to this profile, unless another switch has begun meanwhile."""
    with transaction(db):
        db.execute("UPDATE state SET active_profile = ?1 WHERE target_profile = ?1", (profile_id,))
        _note_retirements(db)


def has_vectors(db: Database, profile_id: int | None) -> bool:
    return bool(value(db, "SELECT 1 FROM vectors WHERE profile_id = ? LIMIT 1", profile_id))


def _note_retirements(db: Database) -> None:
    db.execute(
        "UPDATE profiles SET retired = CASE WHEN profiles.id IN (active_profile, target_profile)"
        " THEN NULL ELSE coalesce(retired, unixepoch()) END FROM state"
    )
