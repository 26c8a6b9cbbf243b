"""`lare status`, `show` and `duplicates`."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from lare_desktop.cli.library import open_library
from lare_desktop.cli.output import JsonOption, counted, print_json, print_table, say, size
from lare_desktop.cli.progress import describe
from lare_desktop.core.status import Failure, FolderStatus, Progress, Skipped

_FAILURES_SHOWN = 20


def status(ctx: typer.Context, as_json: JsonOption = False) -> None:
    """Show what is indexed, waiting, offline or failed."""
    library = open_library(ctx)
    found, progress = library.status(), library.progress()
    if progress.state == "stopped" and library.settings().paused:
        progress = replace(progress, state="paused")
    if as_json:
        print_json(vars(found) | {"progress": progress})
        return
    model = f"{found.model}, method {found.method}"
    if found.switching_to:
        model += "; switching to {}, method {}".format(*found.switching_to)
    activity = ": ".join(filter(None, describe(progress)))
    rows = [
        ("Library", library.folder),
        ("Model", model),
        ("Indexer", "Not running" if progress.state == "stopped" else activity),
        ("Searchable", f"{found.indexed:,} of {counted(found.files, 'photo')}"),
        ("  offline", found.offline and f"{found.offline:,}"),
        ("Waiting", ", ".join(f"{n:,} for {name}" for name, n in found.waiting.items() if n)),
        ("Failed", found.failed and f"{found.failed:,}"),
        ("Passed over", _passed_over(found.skipped)),
        ("Vectors", size(found.vector_bytes)),
    ]
    print_table(row for row in rows if row[1])
    say()
    print_folders(found.folders, progress)
    print_failures(found.failures)


def show(
    ctx: typer.Context,
    photo: Annotated[Path, typer.Argument(metavar="PHOTO", readable=False)],
    as_json: JsonOption = False,
) -> None:
    """Show what the library knows of one file."""
    info = open_library(ctx).photo(photo)
    tags, told = info.metadata, info.told
    people = [person.name for person in told.people]
    if as_json:
        taken = tags.taken and tags.taken.isoformat()
        known = {"place": info.place, "regions": info.regions, "online": info.online}
        more = {
            "taken_from": info.taken_from,
            "keywords": told.keywords,
            "title": told.title,
            "caption": told.caption or told.title,
            "people": people,
            "rating": told.rating,
            "text": info.text,
            "albums": info.albums,
        }
        print_json({"path": info.path, **vars(tags), "taken": taken, **known, **more})
        return
    position = None if tags.latitude is None else f"{tags.latitude:.5f}, {tags.longitude:.5f}"
    rows = [
        ("File", f"{info.path}{'' if info.online else ' (offline)'}"),
        ("Size", f"{tags.width} x {tags.height}, {tags.format}, {size(info.size)}"),
        ("Taken", tags.taken),
        ("Camera", tags.camera),
        ("Position", position),
        ("Place", info.place),
        ("Title", told.title),
        ("Caption", told.caption),
        ("Keywords", ", ".join(told.keywords)),
        ("People", ", ".join(people)),
        ("Rating", told.rating and counted(told.rating, "star")),
        ("Albums", ", ".join(info.albums)),
        *(("Text", line) for line in (info.text or "").splitlines()),
        *(("Crop", ", ".join(f"{edge:.2f}" for edge in box)) for box in info.regions),
    ]
    print_table(row for row in rows if row[1])


def duplicates(ctx: typer.Context, as_json: JsonOption = False) -> None:
    """List the files that hold the same picture. Nothing is deleted."""
    groups = open_library(ctx).duplicates()
    if as_json:
        for group in groups:
            print_json({"files": group})
        return
    for group in groups:
        print_table([path] for path in group)
        say()
    spare = sum(len(group) - 1 for group in groups)
    say(f"{counted(spare, 'duplicate')} of {counted(len(groups), 'picture')}.")


def print_folders(folders: Sequence[FolderStatus], progress: Progress) -> None:
    if not folders:
        say("No folder is watched. `lare index FOLDER` adds one.")
    print_table(
        ("online" if folder.online else "offline", counted(folder.files, "photo"), folder.path)
        for folder in folders
    )
    for drive in (it for folder in folders for it in folder.absent):
        say(
            f"Away from {drive.path}: drive {drive.number}, with {counted(drive.files, 'photo')}, "
            f"such as {drive.example.relative_to(drive.path)}. "
            f"If it will never return: `lare folders forget {drive.number}`."
        )
    remedy = " Raising fs.inotify.max_user_watches mends that." if sys.platform == "linux" else ""
    for folder in folders:
        if not folder.watched and progress.state != "stopped":
            say(f"Not all of {folder.path} can be watched, so the rest is rescanned often.{remedy}")


def print_failures(failures: Sequence[Failure]) -> None:
    if failures:
        say()
    for failure in failures[:_FAILURES_SHOWN]:
        step = f" in {failure.analyser}" if failure.analyser else ""
        say(f"Failed{step}: {failure.path}: {failure.reason}")
    if len(failures) > _FAILURES_SHOWN:
        say(f"`lare status --json` lists all {len(failures):,}.")


def _passed_over(skipped: Skipped) -> str:
    kinds = {
        "video": skipped.videos,
        "cloud placeholder": skipped.placeholders,
        "other file": skipped.others,
    }
    return ", ".join(counted(number, kind) for kind, number in kinds.items() if number)
