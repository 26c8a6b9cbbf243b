"""Comparing names as people type them."""

import unicodedata


def fold(text: str) -> str:
    """Drops case, accents and Unicode form, so that `kyoto` finds `Kyōto`."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
