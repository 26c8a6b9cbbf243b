"""`lare index`, `watch`, `pause` and `resume`."""

import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lare_desktop.cli.analysers import tell_of_missing_models
from lare_desktop.cli.library import open_library
from lare_desktop.cli.models import MethodOption, choose
from lare_desktop.cli.output import JsonOption, counted, print_json, say, tell
from lare_desktop.cli.progress import indexing_bar
from lare_desktop.cli.reports import print_failures
from lare_desktop.core.errors import LareError
from lare_desktop.core.status import IndexRun

if TYPE_CHECKING:
    from lare_desktop.api import Library

# Folders are taken as text: typer would examine a Path, and its drive may hang.
FoldersArgument = Annotated[
    list[str] | None, typer.Argument(metavar="[FOLDER]...", help="Folders to add and watch.")
]
ModelOption = Annotated[str | None, typer.Option(metavar="ID", help="See `lare models list`.")]
DeviceOption = Annotated[
    str | None, typer.Option(metavar="auto|cpu|cuda|mps", help="Where photos are encoded.")
]
QuickOption = Annotated[bool, typer.Option("--quick", help="Stop once photos are searchable.")]
_WATCH_POLL_SECONDS = 1.0  # as often as a progress bar is worth drawing


def index(
    ctx: typer.Context,
    folders: FoldersArgument = None,
    model: ModelOption = None,
    method: MethodOption = None,
    device: DeviceOption = None,
    quick: QuickOption = False,
    retry: Annotated[bool, typer.Option("--retry", help="Try failed files again.")] = False,
    reread: Annotated[
        bool, typer.Option("--reread", help="Hash every file again, whatever its times say.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Add the folders, bring the library up to date, and exit."""
    wanted, library = existing_folders(folders), open_library(ctx)
    if wanted or library.folders() or model or method or device:
        _prepare(library, wanted, model, method, device)
        if retry:
            library.retry_failures()
        if reread:
            for path in wanted or [it.path for it in library.folders()]:
                library.reread(path)
        with indexing_bar() as report:
            run = library.index(quick=quick, report=report)
        if not quick:
            tell_of_missing_models(library)
    else:  # not worth a download
        tell("No folder is watched. `lare index FOLDER` adds one.")
        run = IndexRun(0, 0, 0, 0, 0, 0.0)
    status = library.status()
    for folder in status.folders:
        if not folder.online:
            tell(f"{folder.path} is offline. Its photos stay searchable.")
        else:
            for drive in folder.absent:
                tell(f"A drive is away from {drive.path}. Its photos stay searchable.")
    if as_json:
        print_json(run)
        return
    took = f" in {run.seconds:.1f} s" if run.encoded else ""
    say(
        f"Encoded {counted(run.encoded, 'photo')}{took}. {run.unchanged:,} unchanged, "
        f"{run.moved:,} moved, {run.removed:,} removed, {run.failed:,} failed."
    )
    print_failures(status.failures)


def watch(
    ctx: typer.Context,
    folders: FoldersArgument = None,
    model: ModelOption = None,
    method: MethodOption = None,
    device: DeviceOption = None,
    quick: QuickOption = False,
    spare_battery: Annotated[
        bool, typer.Option("--pause-on-battery", help="Encode only on mains power.")
    ] = False,
) -> None:
    """Index, and then keep watching the folders, with no window."""
    wanted, library = existing_folders(folders), open_library(ctx)
    _prepare(library, wanted, model, method, device)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # how a service manager says "stop"
    indexer = library.start_indexer(watch=True, quick=quick, obey_battery=spare_battery)
    try:
        with indexing_bar() as report:
            while not indexer.wait(_WATCH_POLL_SECONDS):
                report(library.progress())
    finally:
        indexer.stop()
    raise indexer.error or LareError("The indexer ended. Start `lare watch` again.")


def pause(ctx: typer.Context) -> None:
    """Pause indexing, in whichever program it runs."""
    open_library(ctx).configure(paused=True)
    say("Indexing is paused until `lare resume`.")


def resume(ctx: typer.Context) -> None:
    """Let indexing go on."""
    library = open_library(ctx)
    library.configure(paused=False)
    is_running = library.progress().state != "stopped"
    say("Indexing goes on." if is_running else "No longer paused. `lare index` does the rest.")


def existing_folders(paths: list[str] | None) -> list[Path]:
    from lare_desktop.library.folders import existing_folder

    return [Path(existing_folder(path)) for path in paths or ()]


def add_folder(library: "Library", folder: Path) -> None:
    if old := library.add_folder(folder):
        tell(f"{old} has moved to {folder}, which is now watched in its place.")


def _prepare(
    library: "Library",
    folders: list[Path],
    model: str | None,
    method: str | None,
    device: str | None,
) -> None:
    choose(library, model=model, method=method, device=device)
    for folder in folders:
        add_folder(library, folder)
