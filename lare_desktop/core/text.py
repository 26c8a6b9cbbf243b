"""Text as people type and save it."""

import re
import unicodedata
from pathlib import Path

from lare_desktop.core.errors import UsageError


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
