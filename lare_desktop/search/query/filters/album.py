"""`album:`, its whole name, whatever the case and the accents."""

import json

from lare_desktop.core.filters import Condition, Facet
from lare_desktop.search.query.filters.base import FilterKind, Known, alike


class Album(FilterKind):
    name = "album"
    known = "SELECT DISTINCT album FROM album_pictures"
    facet = Facet("album", "JOIN album_pictures ON album_pictures.picture_id = files.picture_id")

    def condition(self, value: str, known: Known) -> Condition:
        held = "album_pictures WHERE album IN (SELECT value FROM json_each(?))"
        sql = f"files.picture_id IN (SELECT picture_id FROM {held})"
        return Condition(sql, (json.dumps(alike(value, known)),))
