"""The folders in which photo apps keep originals beside their own previews of them."""

import os

_APPLE = frozenset({"originals", "masters"})
# By the end of a bundle's name: the only entries in it that are indexed, in lower case.
_ORIGINALS = {
    ".photoslibrary": _APPLE,  # Photos
    ".photolibrary": _APPLE,  # iPhoto
    ".migratedphotolibrary": _APPLE,
    ".aplibrary": _APPLE,  # Aperture
    ".migratedaplibrary": _APPLE,
    ".cocatalog": frozenset({"originals"}),  # Capture One
    ".lrdata": frozenset(),  # Lightroom Classic's previews and smart previews
    ".lrcat-data": frozenset(),  # and its masks
}
_OLD_IPHOTO = "iphoto library"  # it has no suffix
_LIGHTROOM = ".lrlibrary"  # it holds a folder for each account


def originals_in_bundle(directory: str) -> frozenset[str] | None:
    """The names to look at in this directory. None if it is not a bundle."""
    parent, name = os.path.split(directory.lower())
    if parent.endswith(_LIGHTROOM):
        return frozenset({"originals"})
    return _APPLE if name == _OLD_IPHOTO else _ORIGINALS.get(os.path.splitext(name)[1])
