"""Writing a crop into a folder."""

from pathlib import Path

from lare_desktop.core.copying import new_file
from lare_desktop.core.geometry import Box


def export_crop(source: Path, box: Box, folder: Path) -> None:
    from lare_desktop.photos.decode import decode

    jpeg = decode(source, None).crop_jpeg(box)
    with new_file(folder, source, " crop.jpg") as crop:
        crop.write(jpeg)
