"""Writes an evaluation's JSON, and a report in one HTML file that needs nothing else."""

import base64
import itertools
import json
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import jinja2

from lare_desktop import __version__
from lare_desktop.core.errors import PhotoError
from lare_desktop.core.geometry import WHOLE, Box
from lare_desktop.evaluation.report import summary
from lare_desktop.evaluation.report.plots import plots
from lare_desktop.evaluation.runner import Options, Row, as_json
from lare_desktop.photos.decode import INDEX_SIDE, decode


def write_report(rows: Sequence[Row], options: Options, folder: Path) -> tuple[Path, Path]:
    """Returns the JSON file and the report, under the first names that are both free."""
    contents = json.dumps(as_json(rows, options), indent=1), _render(rows, options)
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    names = ((folder / f"results{end}.json", folder / f"report{end}.html") for end in endings)
    paths = next(pair for pair in names if not any(path.exists() for path in pair))
    for path, content in zip(paths, contents, strict=True):
        with path.open("x", encoding="utf-8", errors="replace") as file:
            file.write(content)
    return paths


def _render(rows: Sequence[Row], options: Options) -> str:
    sets = summary.by_set(rows)
    numbers: dict[str, int] = {}
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"base64": _base64, "placed": _placed}
    environment.globals |= {
        "summary": summary,
        "plots": plots,
        "thumbnail": _thumbnail,
        "name_of": lambda photo: Path(photo).name,
        # Each photo is embedded once, as a CSS class, however many results show it.
        "number_of": lambda photo: numbers.setdefault(photo, len(numbers)),
    }
    template = files(__package__).joinpath("report.html.jinja").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        rows=rows, sets=sets, options=options, numbers=numbers, version=__version__
    )


def _thumbnail(path: str) -> tuple[bytes, float]:
    """A small JPEG and its aspect ratio."""
    try:
        photo = decode(Path(path), INDEX_SIDE)
    except PhotoError:  # the figures stand without it
        return b"", 1.0
    return photo.crop_jpeg(WHOLE, INDEX_SIDE), photo.size[0] / photo.size[1]


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode("ascii")


def _placed(corners: Sequence[float]) -> str:
    box = Box(*corners)
    return f"left:{box.x0:.1%};top:{box.y0:.1%};width:{box.width:.1%};height:{box.height:.1%}"
