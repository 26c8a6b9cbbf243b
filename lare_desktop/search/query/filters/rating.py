"""`rating:`, a number of stars or a range of them."""

import re

from lare_desktop.core.errors import UsageError
from lare_desktop.core.filters import Condition, Facet
from lare_desktop.search.query.filters.base import FilterKind, Known

_STARS = re.compile(r"(?P<least>[0-5])?(?:(?P<dots>\.\.)(?P<most>[0-5])?)?")


class Rating(FilterKind):
    name = "rating"
    facet = Facet.of_counts(
        "SELECT CAST(rating AS TEXT) AS label, count(*) AS files FROM descriptions"
        " WHERE rating BETWEEN 1 AND 5 GROUP BY rating"
    )._replace(order="value DESC")

    def check(self, value: str) -> None:
        _stars(value)

    def condition(self, value: str, known: Known) -> Condition:
        rating = "SELECT rating FROM descriptions WHERE file_id = files.id AND rating > 0"
        return Condition(f"coalesce(({rating}), 0) BETWEEN ? AND ?", _stars(value))


def _stars(value: str) -> tuple[int, int]:
    """An open range starts at one star: a photo that nobody rated is not a poor one."""
    found = _STARS.fullmatch(value)
    if not found or not (found["least"] or found["most"]):
        raise UsageError(f"{value!r} is not a rating from 0 to 5 stars: try 5, 4.., ..2 or 3..4.")
    most = int(found["most"] or 5) if found["dots"] else int(found["least"])
    least = int(found["least"] or min(most, 1))
    if least > most:
        raise UsageError(f"The range {value!r} ends before it starts: put the fewer stars first.")
    return least, most
