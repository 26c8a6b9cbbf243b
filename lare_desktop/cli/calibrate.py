"""`lare models calibrate`."""

from pathlib import Path
from typing import Annotated

import typer

from lare_desktop.cli.models import ModelArgument, ensure_installed
from lare_desktop.cli.output import print_table, say
from lare_desktop.cli.steps import show_steps


def calibrate(
    model: ModelArgument,
    folder: Annotated[Path, typer.Argument(help="Varied, everyday photos.")],
    labels: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="COCO-format boxes, for choosing the attention layer."),
    ] = None,
    photos: Annotated[int, typer.Option(min=1, help="The most photos to use.")] = 350,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write a file to ship, rather than using it here."),
    ] = None,
    device: Annotated[str, typer.Option(metavar="auto|cpu|cuda|mps")] = "auto",
) -> None:
    """Measure a model's score scales, match cut-off and attention layer."""
    from lare_desktop.evaluation.calibrate import Calibrator, choose_photos
    from lare_desktop.library.folders import existing_folder
    from lare_desktop.library.settings import check_changes
    from lare_desktop.models import calibrations, lexicons
    from lare_desktop.models.catalogue import find_model

    check_changes(model=model, device=device)
    chosen = choose_photos(Path(existing_folder(folder)), labels, photos)
    out = out and Path(existing_folder(out))
    ensure_installed(model)
    spec = find_model(model)
    with show_steps() as report:
        calibration, held = Calibrator(spec, device, report).run(chosen)
        lexicon = lexicons.fit_lexicon(spec, calibration)
    if held:
        rows = [(layer, f"{share:.0%}") for layer, share in enumerate(held)]
        print_table([("Layer", "Small objects inside its low-attention windows"), *rows])
    file, lexicon_file = calibrations.own_calibration_file(spec), lexicons.own_lexicon_file(spec)
    if out:
        file = out / calibrations.shipped_calibration_name(spec)
        lexicon_file = out / lexicons.shipped_lexicon_name(spec)
    calibrations.save_calibration(calibration, file)
    lexicons.save_lexicon(lexicon, lexicon_file)
    say(f"Layer {calibration.layer}. Saved as {file}, for new libraries and switches.")
