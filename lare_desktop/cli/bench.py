"""`lare bench`."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from lare_desktop.cli.output import JsonOption, print_json, print_table
from lare_desktop.cli.steps import show_steps
from lare_desktop.core.errors import UsageError

_PARTS = (
    "indexing",
    "search",
    "agreement",
    "startup",
    "disk",
    "rescan",
    "growth",
    "text",
    "window",
)
_NEED_PHOTOS = ("indexing", "growth", "text")


def bench(
    ctx: typer.Context,
    folder: Annotated[
        Path | None, typer.Argument(help="Real photos, for timing the indexer.")
    ] = None,
    photos: Annotated[int, typer.Option(min=1, help="The generated library's size.")] = 10_000,
    parts: Annotated[
        list[str] | None,
        typer.Option("--part", help=f"Any of: {', '.join(_PARTS)}. By default, all but window."),
    ] = None,
    runs: Annotated[int, typer.Option(min=1, max=200, help="Searches of each kind.")] = 100,
    work: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the generated library here.")
    ] = None,
    thumbnails: Annotated[bool, typer.Option(help="Give generated photos thumbnails.")] = True,
    as_json: JsonOption = False,
) -> None:
    """Measure speed, memory and disk use. Your library and photos are only read."""
    from lare_desktop.evaluation.bench.runner import Bench
    from lare_desktop.library.folders import existing_folder

    parts = parts or [it for it in _PARTS[:-1] if folder or it not in _NEED_PHOTOS]
    if unknown := set(parts) - set(_PARTS):
        raise UsageError(f"There is no part {unknown.pop()}. Choose from: {', '.join(_PARTS)}.")
    folder = folder and Path(existing_folder(folder))
    # Beside the library by default, since the system's temporary folder may live in memory.
    ctx.obj.parent.mkdir(parents=True, exist_ok=True)
    work = work or Path(ctx.with_resource(tempfile.TemporaryDirectory(dir=ctx.obj.parent)))
    work = work.resolve() / "lare-bench"
    work.mkdir(mode=0o700, parents=True, exist_ok=True)
    figures: dict[str, Any] = {"photos": photos}
    with show_steps() as report:
        runner = Bench(ctx.obj, folder, work, photos, runs, thumbnails, report)
        for done, part in enumerate(parts):
            report(f"Measuring {part}", done, len(parts))
            figures[part] = (
                _window(runner.generated) if part == "window" else getattr(runner, part)()
            )
    if as_json:
        print_json(figures)
    else:
        print_table(_flattened(figures))


def _window(library: Path) -> dict[str, Any]:
    from lare_desktop.evaluation.bench.window import measure

    return measure([str(library)])


def _flattened(figures: dict[str, Any], path: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in figures.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{path}{name} / ")
        else:
            yield (path + name).replace("_", " "), value
