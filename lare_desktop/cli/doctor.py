"""`lare doctor`."""

from pathlib import Path
from typing import Annotated

import typer

from lare_desktop.cli.output import JsonOption, counted, print_json, say
from lare_desktop.core.errors import LareError


def doctor(
    ctx: typer.Context,
    salvage: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Copy what can be read into a new library there."),
    ] = None,
    purge: Annotated[
        bool, typer.Option("--purge", help="Forget deleted photos and former models now.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Check the library, the model, the device and the decoders, and rebuild the caches."""
    from lare_desktop.core.logs import log_folder
    from lare_desktop.library.doctor import examine

    if salvage:
        _salvage(ctx.obj, salvage.absolute(), as_json)
        return
    faults = []
    for check in examine(ctx.obj, purge=purge):
        if as_json:
            print_json(check)
        else:
            say(f"{'ok' if check.passed else 'FAULT':5}  {check.subject:9}  {check.detail}")
        if not check.passed:
            faults.append(check)
    if not as_json:
        say(f"Logs are in {log_folder(ctx.obj)}.")
    if faults:
        raise LareError(faults[0].detail)


def _salvage(damaged: Path, new: Path, as_json: bool) -> None:
    from lare_desktop.api import Library
    from lare_desktop.library.doctor import salvage_into

    salvage_into(damaged, new)
    with Library(new) as library:
        status = library.status()
    if as_json:
        print_json(status)
        return
    say(f"Saved {counted(status.indexed, 'searchable photo')} into {new}.")
    say(f"`lare --library {new} index` fills in the rest. The damaged library is unchanged.")
