"""`lare albums`."""

import os
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from lare_desktop.cli.library import open_library
from lare_desktop.cli.output import JsonOption, counted, print_json, print_table, say, tell
from lare_desktop.core.errors import LareError

app = typer.Typer(help="Keep albums and favourites. No file is touched.", no_args_is_help=True)

AlbumArgument = Annotated[str, typer.Argument(metavar="ALBUM")]
FilesArgument = Annotated[list[Path], typer.Argument(metavar="FILE...", readable=False)]


@app.command("list")
def list_(ctx: typer.Context, as_json: JsonOption = False) -> None:
    """Show the albums and the saved searches."""
    albums = open_library(ctx).albums
    if as_json:
        for album in albums:
            print_json(album)
        return
    print_table(
        (it.name, counted(len(it.files), "photo"), f"{len(it.missing):,} missing" * any(it.missing))
        for it in albums
    )
    for name, query in albums.searches().items():
        say(f"Saved search {name}: {query}")


@app.command()
def add(ctx: typer.Context, album: AlbumArgument, files: FilesArgument) -> None:
    """Put indexed photos in an album, creating it if need be."""
    say(f"Added {counted(open_library(ctx).albums.add(album, files), 'photo')} to {album}.")


@app.command()
def remove(ctx: typer.Context, album: AlbumArgument, files: FilesArgument) -> None:
    """Take photos out of an album."""
    say(f"Took {counted(open_library(ctx).albums.remove(album, files), 'photo')} out of {album}.")


@app.command()
def rename(ctx: typer.Context, old: str, new: str) -> None:
    """Give an album another name."""
    open_library(ctx).albums.rename(old, new)
    say(f"{old} is now {new}.")


@app.command()
def delete(ctx: typer.Context, album: AlbumArgument) -> None:
    """Delete an album, and none of its photos."""
    open_library(ctx).albums.delete(album)
    say(f"Deleted {album}.")


@app.command()
def export(
    ctx: typer.Context, album: AlbumArgument, folder: Annotated[Path, typer.Argument(metavar="DIR")]
) -> None:
    """Copy an album's files into a folder. Nothing there is overwritten."""
    albums = open_library(ctx).albums
    files, left_out = albums[album].files, albums.export(album, folder)
    say(f"Copied {counted(len(set(files) - left_out.keys()), 'photo')} to {folder}.")
    for path, reason in left_out.items():
        tell(f"Not copied: {path}: {reason}")
    if left_out:
        raise LareError(f"{counted(len(left_out), 'photo')} could not be copied.")


@app.command()
def dump(
    ctx: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A new file, in place of the output.")
    ] = None,
) -> None:
    """Print the albums and the saved searches, as JSON."""
    text = open_library(ctx).albums.dump()
    if file is None:
        print(text)
        return
    with open(file, "x", encoding="utf-8", opener=partial(os.open, mode=0o600)) as opened:
        print(text, file=opened)


@app.command()
def load(ctx: typer.Context, file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Add the albums and the saved searches of a dump to those that are there."""
    open_library(ctx).albums.load(file)
    list_(ctx)
