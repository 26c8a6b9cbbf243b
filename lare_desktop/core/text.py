"""Text as people type, save and read it."""

import re
import unicodedata
from pathlib import Path

from lare_desktop.core.errors import UsageError

# Control characters, marks that reverse the text, and bytes of a name that are not text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(value: object) -> str:
    """One line that Qt can hold, and that cannot steer a terminal."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), str(value))


def fold(text: str) -> str:
    """Drops case, accents and Unicode form, so that `kyoto` finds `Kyōto`."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def read_text(file: Path) -> str:
    from charset_normalizer import from_bytes

    text = from_bytes(file.read_bytes(), cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise UsageError(f"{file} is not readable text. Save it as UTF-8.")
    return re.sub(r"\r+\n?", "\n", str(text))
