"""`type:`, a format or one of its suffixes, or `video`."""

from lare_desktop.core.errors import UsageError
from lare_desktop.core.filters import Condition, Facet
from lare_desktop.core.formats import FORMATS, format_named
from lare_desktop.search.query.filters.base import FilterKind, Known, folded

_VIDEO = "video"
# Not every suffix: `cap` and `bay` are RAW formats too.
_WELL_KNOWN = {*FORMATS, "jpg", "heif", "tif", "dng", "nef", "cr2", "cr3", "arw"}


class FileType(FilterKind):
    name = "type"
    facet = Facet("format")

    def check(self, value: str) -> None:
        if not _format(value):
            choices = ", ".join([*FORMATS, _VIDEO])
            raise UsageError(
                f"{value!r} is not a photo type: use {choices}, or a suffix such as cr2."
            )

    def condition(self, value: str, known: Known) -> Condition:
        word, name = folded(value).removeprefix("."), _format(value)
        if name == "raw" and word != name:  # one maker's RAW files
            return Condition("substr(folded_name, ?) = ?", (-len(word) - 1, f".{word}"))
        return Condition("format = ?", (name,), reads_contents=True)

    def is_meant_by(self, phrase: str, known: Known) -> bool:
        return phrase.lower() in _WELL_KNOWN


def is_video(value: str) -> bool:
    return value.lower().removesuffix("s") == _VIDEO


def _format(value: str) -> str | None:
    return _VIDEO if is_video(value) else format_named(value)
