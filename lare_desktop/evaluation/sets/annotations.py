"""What annotation files say about photos, and the readers of their JSON forms."""

import json
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from lare_desktop.core.errors import UsageError
from lare_desktop.core.geometry import Box


class Label(NamedTuple):
    name: str
    box: Box
    crowd: bool = False  # one box around many of its class


class Caption(NamedTuple):
    photo: str
    text: str


@dataclass
class Annotations:
    """One file's contents. Photos go by their relative path, with / between its parts."""

    photos: dict[str, list[Label]] = field(default_factory=dict)
    captions: list[Caption] = field(default_factory=list)

    def add_photo(self, name: str) -> str:
        name = name.strip().replace("\\", "/")
        self.photos.setdefault(name, [])
        return name

    def add_caption(self, photo: str, text: str) -> None:
        photo = self.add_photo(photo)
        if words := text.split():
            self.captions.append(Caption(photo, " ".join(words)))


def read_json(file: Path, split: str | None = None) -> Annotations:
    """Reads COCO labels or captions, or one split of a Karpathy file."""
    try:
        data = json.loads(file.read_bytes())
    except ValueError as error:
        raise UsageError(f"{file} is not valid UTF-8 JSON: {error}.") from None
    try:
        if isinstance(data, list):
            return _caption_list(data)
        return _coco(data) if "annotations" in data else _karpathy(data, file, split)
    except (KeyError, TypeError, ValueError, AttributeError, ZeroDivisionError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise UsageError(f"{file} is not in COCO or Karpathy format: {cause}.") from None


def require_split(file: Path, split: str | None, splits: set[str]) -> None:
    if split is not None and splits and split not in splits:
        choices = ", ".join(sorted(splits))
        raise UsageError(f"{file} has no split '{split}'. Give --split one of: {choices}.")


def _coco(data: Any) -> Annotations:
    found = Annotations()
    # Tools disagree on whether an id is a number or a string, sometimes within one file.
    images = {str(image["id"]): image for image in data["images"]}
    if len(images) < len({image["file_name"] for image in data["images"]}):
        raise ValueError("two images share an id")
    names = {key: found.add_photo(image["file_name"]) for key, image in images.items()}
    classes = {
        str(entry["id"]): (entry["name"] or "").strip() for entry in data.get("categories") or ()
    }
    if not all(classes.values()):
        raise ValueError("a category has no name")
    for entry in data["annotations"]:
        key = _known(entry, "image_id", images)
        if "caption" in entry:
            found.add_caption(names[key], entry["caption"] or "")
        else:
            name = classes[_known(entry, "category_id", classes)]
            box = _fractions(entry["bbox"], images[key])
            found.photos[names[key]].append(Label(name, box, bool(int(entry.get("iscrowd") or 0))))
    return found


def _known(entry: Any, field_name: str, table: dict[str, Any]) -> str:
    key = str(entry[field_name])
    if key not in table:
        raise ValueError(f"an annotation has the unknown {field_name} {key}")
    return key


def _fractions(bbox: Any, image: Any) -> Box:
    x, y, across, down = map(float, bbox)
    width, height = float(image["width"]), float(image["height"])
    corners = x / width, y / height, (x + across) / width, (y + down) / height
    if not all(map(math.isfinite, corners)) or min(across, down) < 0:
        raise ValueError(f"{image['file_name']} has the impossible bbox {bbox}")
    return Box(*(min(max(corner, 0.0), 1.0) for corner in corners))


def _karpathy(data: Any, file: Path, split: str | None) -> Annotations:
    found = Annotations()
    require_split(file, split, {image["split"] for image in data["images"]})
    for image in data["images"]:
        if split in (None, image["split"]):
            parts = filter(None, [image.get("filepath"), image["filename"]])
            photo = found.add_photo("/".join(parts))
            for sentence in image["sentences"]:
                found.add_caption(photo, sentence["raw"])
    return found


def _caption_list(data: Any) -> Annotations:
    """A Karpathy split saved on its own: a list of {"image": ..., "caption": ...}."""
    found = Annotations()
    for entry in data:
        texts = entry["caption"]
        for text in [texts] if isinstance(texts, str) else texts:
            found.add_caption(entry["image"], text)
    return found
