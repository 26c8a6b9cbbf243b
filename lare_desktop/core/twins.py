"""The part of its name that a RAW file shares with the ordinary file of the same shot."""

import re

from lare_desktop.core.formats import is_photo_name

# What phones add to tell the two apart, as in PXL_1.RAW-01.COVER.jpg and PXL_1.RAW-02.ORIGINAL.dng.
_PHONE_MARK = re.compile(r"raw-\d+|cover|original|mp|night|portrait")


def shot_name(folded_name: str) -> str:
    """Without its suffixes. Other dots, as in `2019.06.21 anna.jpg`, are part of the name."""
    stem, _, ending = folded_name.rpartition(".")
    if stem and (is_photo_name(folded_name) or _PHONE_MARK.fullmatch(ending)):
        return shot_name(stem)
    return folded_name
