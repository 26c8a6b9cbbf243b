"""`lare eval`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lare_desktop.cli.dense_set import WorkOption
from lare_desktop.cli.models import ensure_installed
from lare_desktop.cli.output import JsonOption, print_json, print_table, say, tell
from lare_desktop.cli.steps import show_steps

if TYPE_CHECKING:
    from lare_desktop.evaluation.runner import Row


def evaluate(
    sets: Annotated[
        list[Path],
        typer.Argument(
            help="Set folders (images/, instances.json, phrases.json, *captions.json), or "
            "annotation files in COCO, Karpathy or Flickr30K format. Each is ranked on its own."
        ),
    ],
    images: Annotated[
        list[Path] | None,
        typer.Option(
            help="A folder to find the photos in. Repeatable.", exists=True, file_okay=False
        ),
    ] = None,
    split: Annotated[str, typer.Option(help="Of a file that has splits; or all.")] = "test",
    model: Annotated[
        list[str] | None, typer.Option(help="Repeatable.", show_default="the default model")
    ] = None,
    method: Annotated[
        list[str] | None, typer.Option(help="Repeatable.", show_default="global, paper and lare")
    ] = None,
    ablate: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SETTING=VALUES",
            help="Also try each value: crops=1,3,5, tau=0.1,0.2, layer=0,5 or "
            "crop_choice=random,grid. Repeatable.",
        ),
    ] = None,
    csls: Annotated[
        bool, typer.Option("--csls", help="Add every method's recall after CSLS reranking.")
    ] = False,
    objects_only: Annotated[
        bool, typer.Option("--objects-only", help="Skip the captions.")
    ] = False,
    regions: Annotated[
        int, typer.Option(help="Measure search by region with this many labelled boxes.", min=0)
    ] = 0,
    translations: Annotated[
        Path | None,
        typer.Option(
            help="A text file of lines such as: dog, Hund, perro", exists=True, dir_okay=False
        ),
    ] = None,
    absent: Annotated[
        Path | None,
        typer.Option(help="Things that the photos lack, one a line.", exists=True, dir_okay=False),
    ] = None,
    scenes: Annotated[
        Path | None,
        typer.Option(help="Scenes and events, one a line.", exists=True, dir_okay=False),
    ] = None,
    closer: Annotated[
        bool, typer.Option("--closer", help="Search with the closer look, as the window does.")
    ] = False,
    no_detector: Annotated[
        bool, typer.Option("--no-detector", help="Leave the objects analyser off.")
    ] = False,
    limit: Annotated[
        int | None, typer.Option(help="Use this many photos of each set, drawn at random.", min=1)
    ] = None,
    seed: Annotated[int, typer.Option(help="For everything that is drawn at random.")] = 0,
    quick: Annotated[bool, typer.Option("--quick", help="Index stage one only.")] = False,
    device: Annotated[str, typer.Option(help="auto, cpu, cuda or mps.")] = "auto",
    out: Annotated[
        Path, typer.Option(help="The folder for the JSON and the report.", file_okay=False)
    ] = Path("lare-eval"),
    work: WorkOption = None,
    search_again: Annotated[
        bool, typer.Option("--search-again", help="Keep the indexes, but repeat finished searches.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Measure retrieval on labelled photos, for several models and methods side by side."""
    from lare_desktop.evaluation import extra

    extra.require("matplotlib", "jinja2")

    from lare_desktop.core.settings import DEFAULT_MODEL
    from lare_desktop.evaluation import runner
    from lare_desktop.evaluation.measures.objects import ABSENT_THINGS, SCENES
    from lare_desktop.evaluation.report.html import write_report
    from lare_desktop.evaluation.sets.photo_set import load_sets
    from lare_desktop.evaluation.sets.tables import read_queries, read_translations
    from lare_desktop.evaluation.variants import list_variants
    from lare_desktop.evaluation.workspace import Workspace
    from lare_desktop.models.catalogue import DETECTOR, find_model
    from lare_desktop.models.install import is_installed

    # Whatever can be wrong with the request is found before the hours of encoding.
    models = [find_model(name).id for name in model or [DEFAULT_MODEL]]
    variants = list_variants(models, method or ["global", "paper", "lare"], ablate or [])
    options = runner.Options(
        objects_only=objects_only,
        csls=csls,
        region_queries=regions,
        translations=read_translations(translations) if translations else [],
        absent=read_queries(absent) if absent else ABSENT_THINGS,
        scenes=read_queries(scenes) if scenes else SCENES,
        closer=closer,
        detector=not no_detector,
        seed=seed,
        quick=quick,
        device=device,
        search_again=search_again,
    )
    photo_sets = load_sets(sets, images or [], split)
    if limit:
        photo_sets = [photo_set.sample(limit, seed) for photo_set in photo_sets]
    workspace = Workspace(work)
    runners = [runner.Runner(photo_set, options, workspace) for photo_set in photo_sets]
    out.mkdir(parents=True, exist_ok=True)
    for name in models:
        ensure_installed(name)
    if not (no_detector or quick or is_installed(DETECTOR.id)):
        tell("Measuring without the detector. `lare analysers on objects` fetches it.")
    for variant in variants:
        variant.profile()

    with show_steps() as progress:
        rows = [each.run(variant, progress) for each in runners for variant in variants]
    if as_json:
        print_json(runner.as_json(rows, options))
    else:
        _print(rows)
    for photo, reason in {p: why for row in rows for p, why in row.failures.items()}.items():
        tell(f"Counted as not found: {photo}: {reason}")
    results, report = write_report(rows, options, out)
    tell(f"Wrote {results} and {report}. Work is kept in {workspace.folder}")


def _print(rows: "list[Row]") -> None:
    from lare_desktop.evaluation.report import summary

    tables = [
        table._replace(title=f"{name}. {table.title}")
        for name, set_rows in summary.by_set(rows).items()
        for table in summary.measure_tables(set_rows)
    ]
    for table in filter(None, [*tables, summary.recall_table(rows)]):
        say(table.title)
        print_table([["", *table.columns], *([name, *cells] for name, cells in table.rows)])
        if table.note:
            say(table.note)
        say()
