"""Which XMP sidecars and which of Google Takeout's JSON files belong to which photo or video."""

import re
import unicodedata
from collections.abc import Iterable

from lare_desktop.core.formats import is_photo_name, is_video_name

_SUPPLEMENT = ".supplemental-metadata"
_CUT_LENGTHS = range(51, 44, -1)  # Takeout cuts names to about 50 characters; it has varied
# What Google Photos adds to an edited copy's name, in its common languages. Model-written.
_EDITED = re.compile(
    r"[ _]?-[ _]?(edited|effects|smile|mix|bearbeitet|modifié|editad[oa]|ha editado|editat"
    r"|modificat[oa]|bewerkt|edytowane|redigerad|redigeret|redigert|muokattu|upraveno"
    r"|szerkesztett|düzenlendi|изменено|измененный|編集済み|已修改|已编辑|已編輯|수정됨)(?=(\(\d+\))?$)"
)
_NUMBERED = re.compile(r"(.*)(\(\d+\))", re.DOTALL)


def is_sidecar_name(name: str) -> bool:
    return name.lower().endswith((".xmp", ".json"))


def sidecars_of(names: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """Of one directory's names, each photo or video that has sidecars, with the strongest first."""
    names = sorted(names)
    sidecars = {name for name in names if is_sidecar_name(name)}
    if not sidecars:
        return {}
    by_key = {_key(name): name for name in names if name in sidecars}
    media = [name for name in names if is_photo_name(name) or is_video_name(name)]
    stems = {_key(_stem(name)) for name in media}
    own = {name: _takeout(_key(name), by_key, stems) for name in media}
    by_stem = {_key(_stem(name)): found for name, found in own.items() if found}
    paired = {}
    for name in media:
        wanted = (f"{name}.xmp", f"{_stem(name)}.xmp")
        xmps = (each if each in sidecars else by_key.get(_key(each)) for each in wanted)
        takeout = own[name] or _shared(_key(name), by_key, stems, by_stem)
        if found := tuple(each for each in (*xmps, takeout) if each):
            paired[name] = found
    return paired


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


def _stem(name: str) -> str:
    return name.rpartition(".")[0]


def _takeout(name: str, by_key: dict[str, str], stems: set[str]) -> str | None:
    """A second `b.jpg` is called `b(1).jpg`, and its JSON `b.jpg(1).json` or the like."""
    stem, dot, suffix = name.rpartition(".")
    readings = [(stem, "")]
    if numbered := _NUMBERED.fullmatch(stem):
        readings.append((numbered[1], numbered[2]))
    wanted: list[str] = []
    for title, number in readings:
        whole = title + dot + suffix
        starts = [whole + _SUPPLEMENT[:length] for length in range(len(_SUPPLEMENT), -1, -1)]
        starts += (title + _SUPPLEMENT, title)  # if it was uploaded without a suffix
        wanted += (f"{start}{number}.json" for start in starts)
    for title, number in reversed(readings):  # a cut name has lost any number of its own
        cuts = ((title + dot + suffix)[:length] for length in _CUT_LENGTHS)
        wanted += (f"{cut}{number}.json" for cut in cuts if cut not in stems)  # another photo's
    return next((by_key[each] for each in wanted if each in by_key), None)


def _shared(
    name: str, by_key: dict[str, str], stems: set[str], by_stem: dict[str, str]
) -> str | None:
    """An edited copy, and the video of a live photo, have only their original's."""
    stem, dot, suffix = name.rpartition(".")
    original = _EDITED.sub("", stem)
    if original == stem and len(stem) >= _CUT_LENGTHS[-1]:
        original = re.sub(r"-(e|ed|edi|edit|edite)?$", "", stem)
    if original == stem and not is_video_name(name):
        return None
    return _takeout(original + dot + suffix, by_key, stems) or by_stem.get(original)
