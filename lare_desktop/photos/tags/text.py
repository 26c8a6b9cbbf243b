"""Text as tags and sidecars hold it."""

import json
import unicodedata
from contextlib import suppress

_LONGEST = 4000  # twice IPTC's limit for a caption; more is some program's data


def decoded(data: bytes) -> str:
    """Unicode in any form, or else the Windows code page that older editors wrote."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def one_line(value: object) -> str:
    """Printable text with single spaces, or nothing if the value is not text."""
    if isinstance(value, bytes):
        value = decoded(value.partition(b"\0")[0])
    if not isinstance(value, str):
        return ""
    with suppress(UnicodeError):  # Pillow reads EXIF's and PNG's text as Latin-1, whatever it is
        value = decoded(value.partition("\0")[0].encode("latin-1"))
    text = " ".join(value[:_LONGEST].partition("\0")[0].split())
    if not text.isprintable():  # joiners are not, but Persian words and emoji need them
        text = "".join(it for it in text if it.isprintable() or it in "\u200c\u200d").strip()
    return unicodedata.normalize("NFC", text)
