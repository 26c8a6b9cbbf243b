"""`lare models`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lare_desktop.cli.library import open_library
from lare_desktop.cli.output import JsonOption, duration, print_json, print_table, say, size, tell
from lare_desktop.cli.progress import install_bar
from lare_desktop.core.errors import LareError, ModelError

if TYPE_CHECKING:
    from lare_desktop.api import Library
    from lare_desktop.models.catalogue import ModelSpec

app = typer.Typer(help="List, download, choose and remove models.", no_args_is_help=True)

ModelArgument = Annotated[str, typer.Argument(metavar="ID", help="See `lare models list`.")]
MethodOption = Annotated[
    str | None, typer.Option(metavar="lare|paper|global|thorough", help="How photos are encoded.")
]


@app.command("list")
def list_(ctx: typer.Context, as_json: JsonOption = False) -> None:
    """Show the models, and which are installed."""
    from lare_desktop.models.catalogue import DETECTOR, list_installable
    from lare_desktop.models.install import is_installed

    chosen = open_library(ctx).settings().model
    if as_json:
        for model in list_installable():
            print_json(
                vars(model) | {"installed": is_installed(model.id), "chosen": model.id == chosen}
            )
        return
    rows = [
        (
            "*" if model.id == chosen else "",
            model.id,
            "boxes" if model is DETECTOR else "search",
            "yes" if is_installed(model.id) else "no",
            size(model.download_bytes) if model.download_bytes else "-",
            f"{model.relative_cost:.3g}x",
            "many" if model.multilingual else "English",
            "yes" if model.measured else "no",
            model.licence,
        )
        for model in list_installable()
    ]
    heading = "Model", "For", "Installed", "Download", "Time", "Languages", "Measured", "Licence"
    print_table([("", *heading), *rows])


@app.command()
def download(
    ctx: typer.Context,
    model: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="By default, the library's model.")
    ] = None,
) -> None:
    """Download a model. A download that was cut off resumes."""
    settings = open_library(ctx).settings()
    model = model or settings.model
    ensure_installed(model, settings.analysers_off)
    say(f"{model} is installed.")


@app.command()
def add(
    model: Annotated[str, typer.Argument(metavar="ID", help="A listed model, or a new name.")],
    folder: Annotated[Path, typer.Argument(help="The model's published files.")],
) -> None:
    """Install a model from a folder, with no network."""
    from lare_desktop.library.folders import existing_folder
    from lare_desktop.models.catalogue import DETECTOR
    from lare_desktop.models.install import add_from_folder

    source = Path(existing_folder(folder))
    with install_bar(model) as report:
        add_from_folder(model, source, report)
    if model == DETECTOR.id:
        say(f"{model} is installed. `lare index` runs it on your photos.")
    else:
        say(f"{model} is installed. `lare models use {model}` switches to it.")


@app.command()
def use(ctx: typer.Context, model: ModelArgument, method: MethodOption = None) -> None:
    """Switch the library to a model. The old one answers searches until the new one is ready."""
    library = open_library(ctx)
    choose(library, model=model, method=method)
    settings = library.settings()
    say(f"The library now indexes with {settings.model}, method {settings.method}.")
    if library.status().switching_to and library.progress().state == "stopped":
        say("`lare index` carries out the switch.")


@app.command()
def remove(
    ctx: typer.Context,
    model: ModelArgument,
    force: Annotated[bool, typer.Option("--force", help="Even if it is in use.")] = False,
) -> None:
    """Delete a model's files."""
    from lare_desktop.models import install
    from lare_desktop.models.catalogue import find_installable

    find_installable(model)
    library = open_library(ctx)
    status = library.status()
    if status.indexed and model in (status.model, library.settings().model) and not force:
        raise LareError(f"This library needs {model}. Switch to another model, or add --force.")
    install.remove(model)
    say(f"{model} is removed.")


def choose(library: "Library", **choices: str | None) -> None:
    """Changes the settings given, but only once they are known to work on this machine."""
    from lare_desktop.library.settings import check_changes
    from lare_desktop.models.devices import choose_device

    changes = {name: choice for name, choice in choices.items() if choice is not None}
    check_changes(**changes)
    if changes.get("device", "auto") != "auto":
        choose_device(changes["device"])
    before = library.settings()
    model, method = changes.get("model", before.model), changes.get("method", before.method)
    if (model, method) != (before.model, before.method):
        _announce_switch(library, model, method)
    ensure_installed(model, before.analysers_off)
    if changes:
        library.configure(**changes)


def _announce_switch(library: "Library", model: str, method: str) -> None:
    status = library.status()
    if not status.indexed or (model, method) == (status.model, status.method):
        return
    tell(
        f"Switching to {model}, method {method}, takes about "
        f"{duration(library.switch_estimate(model, method))}. "
        f"Until then {status.model}, method {status.method}, answers searches."
    )


def ensure_installed(model: str, analysers_off: tuple[str, ...] = ()) -> None:
    """Downloads a missing model, with a progress bar. A user's first brings the detector along."""
    from lare_desktop.models.catalogue import DETECTOR, find_installable, list_installable
    from lare_desktop.models.install import is_installed

    spec = find_installable(model)
    if is_installed(model):
        return
    is_first = not any(is_installed(it.id) for it in list_installable())
    with_detector = is_first and spec is not DETECTOR and "objects" not in analysers_off
    also = f", and the detector {_with_size(DETECTOR)}" if with_detector else ""
    tell(f"Installing {_with_size(spec)}{also}.")
    _install(spec)
    if with_detector:
        try:
            _install(DETECTOR)
        except ModelError as error:
            tell(f"Going on without the detector. {error}")


def _with_size(model: "ModelSpec") -> str:
    return f"{model.title}, a download of {size(model.download_bytes)}"


def _install(model: "ModelSpec") -> None:
    from lare_desktop.models.install import install

    with install_bar(model.id) as report:
        install(model.id, report)
