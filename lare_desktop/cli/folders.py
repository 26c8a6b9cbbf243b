"""`lare folders`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from lare_desktop.cli.indexing import add_folder, existing_folders
from lare_desktop.cli.library import open_library
from lare_desktop.cli.output import JsonOption, counted, print_json, say
from lare_desktop.cli.reports import print_folders
from lare_desktop.core.errors import UsageError
from lare_desktop.core.text import printable

if TYPE_CHECKING:
    from lare_desktop.api import Library

app = typer.Typer(help="Choose what is watched.", no_args_is_help=True)

YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]
PatternsArgument = Annotated[
    list[str], typer.Argument(metavar="PATTERN...", help="Such as 'Screenshots' or '*.gif'.")
]


@app.command("list")
def list_(ctx: typer.Context, as_json: JsonOption = False) -> None:
    """Show the watched folders and the exclusions."""
    library = open_library(ctx)
    folders, exclusions = library.folders(), library.settings().exclusions
    if as_json:
        print_json({"folders": folders, "exclusions": exclusions})
        return
    print_folders(folders, library.progress())
    for pattern in exclusions:
        say(f"Excluded: {pattern}")


@app.command()
def add(
    ctx: typer.Context, folders: Annotated[list[str], typer.Argument(metavar="FOLDER...")]
) -> None:
    """Watch these folders."""
    wanted = existing_folders(folders)
    library = open_library(ctx)
    for folder in wanted:
        add_folder(library, folder)
        say(f"Added {folder}.")
    _point_to_index(library)


@app.command()
def remove(
    ctx: typer.Context,
    folder: str,
    yes: YesOption = False,
) -> None:
    """Stop watching a folder, and forget its photos. No file is touched."""
    from lare_desktop.store.expiry import GRACE_DAYS

    library = open_library(ctx)
    if work := library.folder_work(folder):
        say(
            f"This forgets {counted(work, 'indexed photo')}. "
            f"If you add the folder again within {GRACE_DAYS} days, nothing is encoded again."
        )
        if not yes and sys.stdin.isatty():
            typer.confirm(f"Remove {printable(folder)}?", abort=True)
    library.remove_folder(folder)
    say(f"Removed {folder}.")


@app.command()
def forget(
    ctx: typer.Context,
    number: Annotated[int, typer.Argument(help="The drive's, from `lare folders list`.")],
    yes: YesOption = False,
) -> None:
    """Forget the photos of an absent drive that will never return."""
    library = open_library(ctx)
    for drive in (it for folder in library.folders() for it in folder.absent):
        if drive.number == number:
            say(f"This forgets {counted(drive.files, 'photo')}, such as {drive.example}.")
            if not yes and sys.stdin.isatty():
                typer.confirm("Forget the drive?", abort=True)
    library.forget_drive(number)
    say(f"Forgot drive {number}.")


@app.command()
def relocate(ctx: typer.Context, old: str, new: str) -> None:
    """Tell the library that a folder has a new path. Nothing is read again."""
    open_library(ctx).relocate_folder(old, new)
    say(f"{old} is now {new}.")


@app.command()
def exclude(ctx: typer.Context, patterns: PatternsArgument) -> None:
    """Leave out files and folders that match these patterns."""
    library = open_library(ctx)
    library.configure(exclusions=(*library.settings().exclusions, *patterns))
    say(f"Excluded: {', '.join(library.settings().exclusions)}")
    _point_to_index(library)


@app.command()
def include(ctx: typer.Context, patterns: PatternsArgument) -> None:
    """Take patterns off the exclusions."""
    library = open_library(ctx)
    exclusions = library.settings().exclusions
    for pattern in patterns:
        if pattern not in exclusions:
            raise UsageError(f"{pattern} is not an exclusion. `lare folders list` shows them.")
    library.configure(exclusions=[pattern for pattern in exclusions if pattern not in patterns])
    say(f"No longer excluded: {', '.join(patterns)}")
    _point_to_index(library)


def _point_to_index(library: "Library") -> None:
    if library.progress().state == "stopped":
        say("`lare index` brings the library up to date.")
