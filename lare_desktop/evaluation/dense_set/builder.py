"""Runs the Dense-Set stages over a photo folder, and writes the result in COCO format."""

import json
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

from lare_desktop.core.errors import PhotoError, UsageError
from lare_desktop.core.geometry import Box
from lare_desktop.evaluation import extra
from lare_desktop.evaluation.dense_set import rules
from lare_desktop.evaluation.dense_set.rules import Objects, Rules, Stage
from lare_desktop.evaluation.sets.annotations import Label, read_json
from lare_desktop.evaluation.sets.photo_set import locate, photo_names
from lare_desktop.evaluation.workspace import Progress, Workspace, digest, link, stamp, track
from lare_desktop.library.settings import check_changes
from lare_desktop.models.dense_set.captioner import CAPTIONER_SIDE, Captioner
from lare_desktop.models.dense_set.detector import DEFAULT_DETECTOR, DETECTOR_SIDE, Detector
from lare_desktop.models.dense_set.pretrained import model_folder
from lare_desktop.models.devices import choose_device
from lare_desktop.photos.decode import decode


@dataclass(frozen=True)
class Sources:
    """Where the objects and the captions come from."""

    labels: Path | None = None  # takes the detector's place
    detector: str = DEFAULT_DETECTOR
    confidence: float = 0.9
    captioner: str | None = None  # None for templates
    device: str = "auto"


@dataclass
class Outcome:
    stages: list[Stage] = field(default_factory=list)
    captions: int = 0
    failures: dict[str, str] = field(default_factory=dict)  # unreadable photos, with the reason


@dataclass(frozen=True)
class _Entry:
    name: str
    width: int
    height: int
    captions: list[tuple[str, str]]  # the class that was asked about, and the caption


class DenseSetBuilder:
    def __init__(
        self, folder: Path, sources: Sources, rules: Rules, work: Workspace, progress: Progress
    ) -> None:
        self._folder, self._sources, self._rules = folder.resolve(), sources, rules
        self._work, self._progress = work, progress
        self._outcome = Outcome()

    def build(self, out: Path, announce: Callable[[str], None]) -> Outcome:
        """Writes the set to `out`, a new or empty folder. Writes nothing if no photo is kept."""
        sources, outcome = self._sources, self._outcome
        if not self._folder.is_dir():
            raise UsageError(f"{self._folder} is not a folder.")
        if out.exists() and (not out.is_dir() or any(out.iterdir())):
            raise UsageError(f"{out} already exists. Name a new or empty folder for the set.")
        check_changes(device=sources.device)
        if sources.captioner or not sources.labels:
            extra.require("transformers")
        labelled = self._labelled(sources.labels) if sources.labels else {}
        names = sorted(
            labelled or photo_names(self._folder, self._work.folder, self._outcome.failures)
        )
        if not names:
            raise UsageError(f"{self._folder} holds no photos.")
        # Fetched first, so that a wrong name is reported before hours of detection.
        captioner = model_folder(sources.captioner, announce) if sources.captioner else None
        objects = labelled or self._detected(names, model_folder(sources.detector, announce))
        targets, outcome.stages = rules.select(objects, self._rules)
        entries = list(self._captioned(targets, objects, captioner))
        captioned = sum(len(targets[entry.name]) for entry in entries)
        outcome.stages.append(Stage("Captioned", len(entries), captioned))
        outcome.captions = sum(len(entry.captions) for entry in entries)
        if entries:
            self._write(out.resolve(), entries, objects)
        return outcome

    def _labelled(self, file: Path) -> Objects:
        photos = read_json(file).photos
        if not any(photos.values()):
            raise UsageError(f"{file} labels no objects. Give a COCO instances file.")
        objects = {
            path.relative_to(self._folder).as_posix(): labels
            for name, labels in photos.items()
            if (path := locate(name, [self._folder]))
        }
        if not objects:
            raise UsageError(
                f"None of the photos in {file}, such as {min(photos)}, is in {self._folder}."
            )
        return objects

    def _detected(self, names: list[str], model: Path) -> Objects:
        confidence = self._sources.confidence
        detector = cache(lambda: Detector(model, choose_device(self._sources.device)))

        def detect(photo: Path) -> list[tuple[str, Box]]:
            pixels = decode(photo, DETECTOR_SIDE).pixels()
            return detector().detect(pixels, confidence)

        found = self._for_each("Detecting objects", names, [_version(model), confidence], detect)
        return {name: [Label(kind, Box(*box)) for kind, box in pairs] for name, pairs in found}

    def _captioned(
        self, targets: Objects, objects: Objects, model: Path | None
    ) -> Iterator[_Entry]:
        captioner = cache(lambda folder: Captioner(folder, choose_device(self._sources.device)))
        asked = {
            self._folder / name: [
                (label.name, prompt, rules.template_caption(prompt, label.name, objects[name]))
                for label in labels
                for prompt in self._rules.prompts
            ]
            for name, labels in targets.items()
        }

        def describe(path: Path) -> tuple[int, int, list[tuple[str, str]]]:
            photo = decode(path, CAPTIONER_SIDE)
            captions = []
            for kind, prompt, text in asked[path]:
                if model:
                    text = captioner(model).caption(photo.pixels(), rules.fill(prompt, kind))
                captions.append((kind, text))
            return photo.metadata.width, photo.metadata.height, captions

        key = [model and _version(model), list(asked.values())]
        for name, described in self._for_each("Captioning", list(targets), key, describe):
            yield _Entry(name, *described)

    def _for_each(
        self, step: str, names: list[str], key: object, job: Callable[[Path], Any]
    ) -> Iterator[tuple[str, Any]]:
        """Each photo's result is kept as it comes. An unreadable photo is noted and left out."""
        settings = digest([step, key])
        for name in track(self._progress, step, names):
            photo = self._folder / name
            try:
                photo_key = [settings, stamp(photo)]
            except OSError as error:
                self._outcome.failures[name] = error.strerror or str(error)
                continue
            try:
                yield name, self._work.remember(photo_key, partial(job, photo))
            except PhotoError as error:
                self._outcome.failures[name] = str(error)

    def _write(self, out: Path, entries: list[_Entry], objects: Objects) -> None:
        out.parent.mkdir(parents=True, exist_ok=True)
        # Built to the side, so that `out` never holds half a set.
        with tempfile.TemporaryDirectory(dir=out.parent, prefix=".dense-set-") as staging:
            built = Path(staging)
            for entry in entries:
                link(self._folder / entry.name, built / "images" / entry.name)
            for name, content in _coco_files(entries, objects, self._info()).items():
                (built / name).write_text(json.dumps(content, indent=1), encoding="utf-8")
            out.mkdir(exist_ok=True)
            if any(out.iterdir()):
                raise UsageError(f"{out} is no longer empty. Run again with another folder.")
            for part in list(built.iterdir()):
                part.rename(out / part.name)

    def _info(self) -> dict[str, Any]:
        sources = self._sources
        detected = f"model-labelled by {sources.detector} above {sources.confidence:g} confidence"
        return {
            "description": "A Dense-Set (Alquwayfili et al., arXiv 2606.18885)",
            "objects": f"labels of {sources.labels.name}" if sources.labels else detected,
            "captions": f"model-written by {sources.captioner}"
            if sources.captioner
            else "templates",
            "prompts": self._rules.prompts,
            "stages": [stage._asdict() for stage in self._outcome.stages],
        }


def _version(model: Path) -> object:
    return [stamp(file) for file in sorted(model.iterdir()) if file.is_file()]


def _coco_files(entries: list[_Entry], objects: Objects, info: object) -> dict[str, object]:
    classes = sorted({label.name for entry in entries for label in objects[entry.name]})
    class_ids = {name: number for number, name in enumerate(classes, 1)}
    images, boxes, captions = [], [], []
    for image_id, entry in enumerate(entries, 1):
        width, height = entry.width, entry.height
        images.append({"id": image_id, "file_name": entry.name, "width": width, "height": height})
        for name, box, crowd in objects[entry.name]:
            bbox = box.x0 * width, box.y0 * height, box.width * width, box.height * height
            boxes.append(
                {
                    "image_id": image_id,
                    "category_id": class_ids[name],
                    "bbox": [round(value, 2) for value in bbox],
                    "area": round(bbox[2] * bbox[3], 2),
                    "iscrowd": int(crowd),
                }
            )
        captions += [
            {"image_id": image_id, "category_id": class_ids[name], "caption": text}
            for name, text in entry.captions
        ]
    return {
        file: {
            "info": info,
            "images": images,
            "categories": [{"id": number, "name": name} for name, number in class_ids.items()],
            "annotations": [{"id": number, **entry} for number, entry in enumerate(annotations, 1)],
        }
        for file, annotations in (("instances.json", boxes), ("dense_captions.json", captions))
    }
