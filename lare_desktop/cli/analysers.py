"""`lare analysers`."""

from typing import TYPE_CHECKING, Annotated

import typer

from lare_desktop.cli.library import open_library
from lare_desktop.cli.models import ensure_installed
from lare_desktop.cli.output import JsonOption, counted, print_json, print_table, say, tell

if TYPE_CHECKING:
    from lare_desktop.api import Library

app = typer.Typer()

NamesArgument = Annotated[list[str], typer.Argument(metavar="NAME...")]


@app.callback(invoke_without_command=True)
def list_(ctx: typer.Context, as_json: JsonOption = False) -> None:
    """Show what is found out about each photo, or turn parts of that on and off."""
    if ctx.invoked_subcommand:
        return
    analysers = open_library(ctx).analysers()
    if as_json:
        for analyser in analysers:
            print_json(analyser)
        return
    rows = [
        (
            it.name,
            "on" if it.on else "off",
            (it.model or "-") + ("" if it.installed else " (not installed)"),
            f"{it.waiting:,}",
            it.purpose,
        )
        for it in analysers
    ]
    print_table([("Analyser", "State", "Model", "Waiting", "Purpose"), *rows])


@app.command()
def on(ctx: typer.Context, names: NamesArgument) -> None:
    """Turn analysers on, and download the models that they lack."""
    library = open_library(ctx)
    library.switch_analysers(*names, on=True)
    for analyser in library.analysers():
        if analyser.name in names:
            if analyser.model:
                ensure_installed(analyser.model)
            say(f"{analyser.name} is on, with {counted(analyser.waiting, 'picture')} waiting.")


@app.command()
def off(ctx: typer.Context, names: NamesArgument) -> None:
    """Turn analysers off. What they have found is kept."""
    open_library(ctx).switch_analysers(*names, on=False)
    say(f"Turned off: {', '.join(names)}.")


def tell_of_missing_models(library: "Library") -> None:
    for it in library.analysers():
        if it.waiting and not it.installed:
            tell(
                f"The {it.name} analyser waits for its model, {it.model}. "
                f"`lare analysers on {it.name}` downloads it."
            )
