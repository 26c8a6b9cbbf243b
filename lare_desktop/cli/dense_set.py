"""`lare dense-set`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lare_desktop.cli.output import JsonOption, counted, print_json, print_table, say, tell
from lare_desktop.cli.steps import show_steps

if TYPE_CHECKING:
    from lare_desktop.evaluation.dense_set.builder import Outcome

WorkOption = Annotated[
    Path | None,
    typer.Option(
        help="Where finished work is kept, so that a stopped run resumes.",
        show_default="in the user data folder",
        file_okay=False,
    ),
]


def dense_set(
    photos: Annotated[Path, typer.Argument(help="A folder of photos.")],
    out: Annotated[Path, typer.Argument(help="A new or empty folder for the set.")],
    labels: Annotated[
        Path | None,
        typer.Option(
            help="COCO-format objects, in place of a detector.", exists=True, dir_okay=False
        ),
    ] = None,
    detector: Annotated[
        str, typer.Option(help="A Hugging Face name or a folder.")
    ] = "facebook/detr-resnet-50",
    confidence: Annotated[
        float, typer.Option(help="Detections up to this confidence are dropped.", min=0, max=1)
    ] = 0.9,
    captioner: Annotated[
        str,
        typer.Option(
            help="templates, blip2 (a 15 GB download), or the Hugging Face name or folder of a "
            "BLIP-2 model."
        ),
    ] = "templates",
    prompt: Annotated[
        list[str] | None,
        typer.Option(
            help="Opens a caption; {} becomes 'a clock'. Repeat for more captions an object.",
            show_default="a photo of {}",
        ),
    ] = None,
    top: Annotated[
        float, typer.Option(help="Percentage of the photos to keep, by object count.")
    ] = 10,
    largest: Annotated[
        float, typer.Option(help="Percentage of its photo that a captioned object may cover.")
    ] = 15,
    device: Annotated[str, typer.Option(help="auto, cpu, cuda or mps.")] = "auto",
    work: WorkOption = None,
    as_json: JsonOption = False,
) -> None:
    """Build a Dense-Set: the crowded photos of a folder, captioned by their overlooked objects."""
    from lare_desktop.core.errors import LareError
    from lare_desktop.evaluation.dense_set.builder import DenseSetBuilder, Sources
    from lare_desktop.evaluation.dense_set.rules import DEFAULT_PROMPT, Rules
    from lare_desktop.evaluation.workspace import Workspace
    from lare_desktop.models.dense_set.captioner import DEFAULT_CAPTIONER

    rules = Rules(top, largest, tuple(prompt or [DEFAULT_PROMPT]))
    caption_model = {"templates": None, "blip2": DEFAULT_CAPTIONER}.get(captioner, captioner)
    sources = Sources(labels, detector, confidence, caption_model, device)
    with show_steps() as progress:
        builder = DenseSetBuilder(photos, sources, rules, Workspace(work), progress)
        outcome = builder.build(out, tell)
    if as_json:
        stages = [stage._asdict() for stage in outcome.stages]
        print_json({"stages": stages, "captions": outcome.captions, "failures": outcome.failures})
    else:
        _print(outcome, out)
    if not outcome.captions:
        raise LareError("No photo passed every stage, so nothing was written. Try a higher --top.")


def _print(outcome: "Outcome", out: Path) -> None:
    counts = [(name, f"{photos:6,}", f"{objects:7,}") for name, photos, objects in outcome.stages]
    print_table([("Stage", "Photos", "Objects"), *counts])
    for name, reason in outcome.failures.items():
        tell(f"Left out {name}: {reason}")
    if outcome.captions:
        say(f"Wrote {counted(outcome.captions, 'caption')} to {out}")
