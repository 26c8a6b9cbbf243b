"""Words for what is searched among: `photos of`, `videos of`, `screenshot`."""

import re

from lare_desktop.core.filters import Filter
from lare_desktop.search.query.plain.sentence import PREPOSITIONS, Found, Sentence

MEDIA_FILTERS = {"screenshot": Filter("is", "screenshot"), "video": Filter("type", "video")}

_OPENING = re.compile(
    r"(?:(?:show|find)(?: me)? )?(?:all )?(?:my |our )?"
    r"(?:photos|photographs|pictures|pics|images|(?P<kind>screenshot|video)(?P<plural>s)?)"
    r" (?P<of>(?:of|with|showing) (?!no ))?"
)
# These count or place videos that are seen in the photo.
_SEEN = PREPOSITIONS | {"watching", "playing", "making", "taking", "recording", "and", "or", "no"}


def read_media(sentence: Sentence) -> Found | None:
    if sentence.is_description:  # the model knows `a photo of a dog` well as it is
        return None
    if opening := _OPENING.match(" ".join(sentence.words) + " "):
        end, kind = opening[0].count(" "), opening["kind"]
        is_all = not sentence.word(end)
        if kind == "screenshot" or (kind and (opening["plural"] or opening["of"] or is_all)):
            return Found(0, end, (MEDIA_FILTERS[kind],))  # but not `video game`
        # What is left must still be a query: `photos` alone may mean prints on a wall.
        if not kind and (sentence.is_narrowed if is_all else opening["of"]):
            return Found(0, end)
    for index, word in enumerate(sentence.words):
        is_kind = word in ("screenshot", "screenshots", "videos") and sentence.ends_at(index + 1)
        if is_kind and sentence.word(index - 1) not in _SEEN | {"a", "not", "without", "except"}:
            return Found(index, index + 1, (MEDIA_FILTERS[word.removesuffix("s")],))
    return None
