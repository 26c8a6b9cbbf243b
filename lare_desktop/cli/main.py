"""The `lare` command, and the one place where faults become messages and exit codes."""

import difflib
import io
import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from lare_desktop import __version__
from lare_desktop.cli import albums, analysers, doctor, folders, indexing, models, reports
from lare_desktop.cli.bench import bench
from lare_desktop.cli.calibrate import calibrate
from lare_desktop.cli.dense_set import dense_set
from lare_desktop.cli.evaluate import evaluate
from lare_desktop.cli.output import tell
from lare_desktop.cli.search import search
from lare_desktop.core.errors import LareError, UsageError
from lare_desktop.core.paths import default_library

_OPEN = "open"


class _Commands(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """A first word that names no command is a folder for the window."""
        if args[0] in self.commands or ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        if not os.path.exists(args[0]):
            likely = difflib.get_close_matches(args[0], self.commands, n=1)
            advice = f"Did you mean `lare {likely[0]}`?" if likely else "See `lare --help`."
            raise UsageError(f"{args[0]} is neither a command nor a folder. {advice}")
        return super().resolve_command(ctx, [_OPEN, *args])

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except LareError as error:
            tell(f"lare: {error}")
            raise typer.Exit(2 if isinstance(error, UsageError) else 1) from error
        except BrokenPipeError:  # as after `| head`, which typer passes over in silence
            raise
        except OSError as error:
            tell(
                f"lare: {error.filename}: {error.strerror}" if error.filename else f"lare: {error}"
            )
            raise typer.Exit(1) from error


app = typer.Typer(
    name="lare",
    cls=_Commands,
    subcommand_metavar="[FOLDER... | COMMAND]",
    context_settings={"help_option_names": ["-h", "--help"]},
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"lare {__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def lare(
    ctx: typer.Context,
    library: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="The library's folder.",
            show_default="$LARE_LIBRARY, or in the user data folder",
        ),
    ] = None,
    tray: Annotated[bool, typer.Option("--tray", help="Start in the tray.")] = False,
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True),
    ] = False,
) -> None:
    """Find anything in your photos, offline.

    With no command, opens the window, adding and watching any FOLDERs.
    """
    ctx.obj = Path(os.path.abspath(os.path.expanduser(library or default_library())))
    if ctx.invoked_subcommand is None:
        open_window(ctx)


@app.command(_OPEN, hidden=True)
def open_window(ctx: typer.Context, paths: indexing.FoldersArgument = None) -> None:
    """Open the window, adding and watching the folders."""
    wanted = indexing.existing_folders(paths)
    from lare_desktop.gui.app import run

    raise typer.Exit(run(ctx.obj, wanted, hidden=ctx.find_root().params["tray"]))


app.command()(indexing.index)
app.command()(indexing.watch)
app.command()(search)
app.command()(reports.show)
app.command()(reports.status)
app.command()(reports.duplicates)
app.command()(indexing.pause)
app.command()(indexing.resume)
app.command()(doctor.doctor)
app.command()(bench)
app.command("eval")(evaluate)
app.command("dense-set")(dense_set)
app.add_typer(albums.app, name="albums")
app.add_typer(analysers.app, name="analysers")
app.add_typer(folders.app, name="folders")
models.app.command()(calibrate)
app.add_typer(models.app, name="models")


def main() -> None:
    # Our matrices are small, and NumPy's threads would spin on the cores that the model needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if getattr(sys, "frozen", False):  # a bundle starts its child processes through this entry
        _run_if_child()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a file name must never stop the output
            stream.reconfigure(errors="backslashreplace")
    # On Windows, typer would otherwise expand wildcards in queries and exclusion patterns.
    app(prog_name="lare", windows_expand_args=False)


def _run_if_child() -> None:
    from lare_desktop.core.processes import CHILD_FLAG, run_child

    if sys.argv[1:2] == [CHILD_FLAG]:
        run_child()
