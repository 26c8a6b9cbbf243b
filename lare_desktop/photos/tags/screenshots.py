"""Tells screenshots by their names, their tags and their size."""

import re
from pathlib import PurePath

from lare_desktop.core.metadata import Metadata, Told
from lare_desktop.core.text import fold

# What phones, desktops and tools call them, in the common languages. The list is model-written.
_WORDS = re.compile(
    fold(
        r"screen[ _-]?(shot|capture|grab)|greenshot|cleanshot|flameshot|sharex\b|snagit|^scr[_-]\d"
        r"|bildschirmfoto|capture d.[ée]cran|captura de (pantalla|tela|ecr)|schermata|istantanea"
        r"|schermafbeelding|sk[äæ]rm(avbild|bild|billede)|skjermbilde|näyttökuva|kuvakaappaus"
        r"|zrzut ekranu|snímek obrazovky|képernyő(kép|fotó)|ekran (resmi|görüntüsü)"
        r"|снимок экрана|скриншот|знімок екрана|スクリーンショット|스크린샷|截屏|截图|截圖|屏幕快照"
    )
)
# Phones' screens are shaped like no camera's picture. Those of 16:9 are with the others.
_PHONES = (
    "720x1520 720x1600 828x1792 1080x2160 1080x2220 1080x2280 1080x2340 1080x2400 1080x2408 "
    "1080x2412 1080x2424 1125x2436 1170x2532 1179x2556 1206x2622 1220x2712 1242x2688 1260x2736 "
    "1280x2856 1284x2778 1290x2796 1320x2868 1344x2992 1440x2960 1440x3040 1440x3088 1440x3120 "
    "1440x3200"
)
# Wallpapers, video stills and resized photos have these sizes too, but are seldom PNGs.
_OTHERS = (
    "640x1136 750x1334 1242x2208 720x1280 768x1366 800x1280 900x1440 900x1600 1050x1680 1080x1920 "
    "1200x1920 1440x2560 1600x2560 1664x2560 1800x2880 1864x2880 1912x2940 1964x3024 2234x3456 "
    "1440x3440 2160x3840 2880x5120 1488x2266 1620x2160 1640x2360 1668x2224 1668x2388 2048x2732"
)


def names_a_screenshot(text: str) -> bool:
    return bool(text and _WORDS.search(fold(text)))


def is_screenshot(path: str, metadata: Metadata, told: Told) -> bool:
    """`path` may be a bare name. A camera's photo is one only if its name or its tags say so."""
    file = PurePath(path)
    if told.is_screenshot or names_a_screenshot(file.name):
        return True
    if metadata.camera:
        return False
    size = "{}x{}".format(*sorted((metadata.width, metadata.height)))
    fills_a_screen = size in _PHONES.split() or (
        metadata.format == "png" and size in _OTHERS.split()
    )
    return fills_a_screen or names_a_screenshot(file.parent.name)
