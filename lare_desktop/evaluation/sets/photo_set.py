"""A set to evaluate on: annotation files, joined to the photos that they name."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from os.path import realpath
from pathlib import Path, PurePosixPath, PureWindowsPath

from lare_desktop.core.errors import UsageError
from lare_desktop.evaluation.sets.annotations import Annotations, Label, read_json
from lare_desktop.evaluation.sets.tables import read_captions
from lare_desktop.indexing.scan.exclusions import Exclusions
from lare_desktop.indexing.scan.links import Claims
from lare_desktop.indexing.scan.listing import list_directory

Captions = list[tuple[str, Path]]  # a caption, and the photo that it describes
_PHRASES = "phrases.json"


@dataclass(frozen=True)
class PhotoSet:
    name: str
    photos: dict[Path, list[Label]]  # every photo to rank, and no other
    captions: dict[str, Captions]  # by kind: "caption" for captions.json, "dense" for dense_...
    phrases: dict[Path, list[Label]]  # each label's name describes that one object

    def sample(self, count: int, seed: int) -> "PhotoSet":
        chosen = set(random.Random(seed).sample(sorted(self.photos), min(count, len(self.photos))))
        return PhotoSet(
            self.name,
            {photo: labels for photo, labels in self.photos.items() if photo in chosen},
            {
                kind: [pair for pair in pairs if pair[1] in chosen]
                for kind, pairs in self.captions.items()
            },
            {photo: labels for photo, labels in self.phrases.items() if photo in chosen},
        )


def load_sets(sources: Sequence[Path], image_folders: Sequence[Path], split: str) -> list[PhotoSet]:
    """Each set once, under a name of its own."""
    sets = {source.resolve(): load_set(source, image_folders, split) for source in sources}
    names = Counter(photo_set.name for photo_set in sets.values())
    return [
        photo_set if names[photo_set.name] == 1 else replace(photo_set, name=str(source))
        for source, photo_set in sets.items()
    ]


def load_set(source: Path, image_folders: Sequence[Path] = (), split: str = "test") -> PhotoSet:
    """`source` is one annotation file, or a folder of them."""
    if not source.exists():
        raise UsageError(f"{source} does not exist.")
    source = source.resolve()
    given = [folder.resolve() for folder in image_folders]
    if source.is_dir():  # its own photos first: another set's may have the same names
        folders = [source / "images", *given, source]
    else:
        folders = [*given, source.parent / "images", source.parent]
    photos: dict[Path, list[Label]] = {}
    phrases: dict[Path, list[Label]] = {}
    captions: dict[str, Captions] = {}
    for file in _annotation_files(source) if source.is_dir() else [source]:
        annotations = _read(file, split)
        paths = _locate_all(file, annotations, folders)
        for name, labels in annotations.photos.items():
            photos.setdefault(paths[name], [])
            (phrases if file.name == _PHRASES else photos).setdefault(paths[name], []).extend(
                labels
            )
        if annotations.captions:
            prefix = file.stem.removesuffix("captions").rstrip("_-. ") if source.is_dir() else ""
            pairs = [(text, paths[name]) for name, text in annotations.captions]
            captions.setdefault(prefix or "caption", []).extend(pairs)
    if not captions and not any([*photos.values(), *phrases.values()]):
        raise UsageError(f"{source} holds no caption and no labelled object.")
    return PhotoSet(source.name, dict(sorted(photos.items())), captions, phrases)


def photo_names(folder: Path, own_folder: Path, failures: dict[str, str]) -> Iterator[str]:
    """The photos that indexing the folder would find. `own_folder` is passed over."""
    root = str(folder)
    claims, waiting = Claims(own_folder, [root]), [root]
    while waiting:
        parent = waiting.pop()
        try:
            listing = list_directory(parent, Exclusions([]))
        except OSError as error:
            failures[parent] = error.strerror or str(error)
            continue
        for path, entry in listing.photos.items():
            if not entry.is_symlink() or claims.admit_file_link(path):
                yield Path(path).relative_to(root).as_posix()
        waiting += [
            path
            for path in sorted(listing.directories)
            if claims.admit_directory(path, realpath(path), realpath(parent))
        ]


def locate(name: str, folders: Sequence[Path]) -> Path | None:
    """The photo inside one of the folders, by its whole relative path or else by its name."""
    relative = PurePosixPath(name)
    leaves_folder = PureWindowsPath(name).anchor or ".." in relative.parts
    for part in [relative.name] if leaves_folder else [name, relative.name]:
        for folder in folders:
            if (folder / part).is_file():
                return folder / part
    return None


def _annotation_files(folder: Path) -> list[Path]:
    files = [
        file
        for name in ("instances.json", _PHRASES, "*captions.json")
        for file in sorted(folder.glob(name))
    ]
    files = [file for file in files if not file.name.startswith(".")]  # macOS leaves ._ twins
    if not files:
        raise UsageError(
            f"{folder} has no instances.json, {_PHRASES} or *captions.json. "
            "Name the annotation file itself, and its photos' folder with --images."
        )
    return files


def _read(file: Path, split: str) -> Annotations:
    reader = read_json if file.suffix.lower() == ".json" else read_captions
    return reader(file, None if split == "all" else split)


def _locate_all(file: Path, annotations: Annotations, folders: list[Path]) -> dict[str, Path]:
    paths = {name: path for name in annotations.photos if (path := locate(name, folders))}
    if missing := [name for name in annotations.photos if name not in paths]:
        raise UsageError(
            f"{len(missing):,} of the {len(annotations.photos):,} photos in {file} cannot be "
            f"found, such as {missing[0]}. Give their folder with --images."
        )
    return paths
