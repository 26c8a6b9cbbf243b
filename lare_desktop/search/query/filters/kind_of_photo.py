"""`is:`, a kind of photo. A new one is an entry in the table."""

from lare_desktop.core.albums import FAVOURITES
from lare_desktop.core.errors import UsageError
from lare_desktop.core.filters import Condition, Facet
from lare_desktop.search.query.filters.base import FilterKind, Known

# Each one's spellings, of which the first is shown and any may be a plural, and its SQL on `files`.
_KINDS = {
    ("screenshot",): (
        "EXISTS (SELECT 1 FROM descriptions WHERE file_id = files.id AND is_screenshot)"
    ),
    ("favourite", "favorite"): (
        "EXISTS (SELECT 1 FROM album_pictures"
        f" WHERE album = '{FAVOURITES}' AND picture_id = files.picture_id)"
    ),
}


class KindOfPhoto(FilterKind):
    name = "is"
    facet = Facet.of_counts(
        " UNION ALL ".join(
            f"SELECT '{spellings[0]}' AS label, count(*) AS files FROM files WHERE {sql}"
            " HAVING count(*)"
            for spellings, sql in _KINDS.items()
        )
    )

    def check(self, value: str) -> None:
        _sql(value)

    def condition(self, value: str, known: Known) -> Condition:
        return Condition(_sql(value))


def _sql(value: str) -> str:
    for spellings, sql in _KINDS.items():
        if value.lower().removesuffix("s") in spellings:
            return sql
    choices = " or ".join(f"is:{spellings[0]}" for spellings in _KINDS)
    raise UsageError(f"{value!r} is not a kind of photo: use {choices}.")
