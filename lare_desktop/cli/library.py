"""Opening the library for a command."""

from contextlib import ExitStack
from functools import cache
from typing import TYPE_CHECKING

import typer

from lare_desktop.cli.progress import progress_bar

if TYPE_CHECKING:
    from lare_desktop.api import Library


def open_library(ctx: typer.Context) -> "Library":
    """It is closed when the command ends."""
    from lare_desktop.api import Library

    with ExitStack() as stack:
        bar = cache(lambda: stack.enter_context(progress_bar()))  # only if there is an upgrade

        def upgrading(done: int, total: int) -> None:
            bar()("Upgrading the library", f"{done / total:.0%}", done, total)

        library = Library(ctx.obj, upgrading=upgrading)
    ctx.call_on_close(library.close)
    return library
