"""Readers of the text files: Flickr30K's caption forms, and lists of queries and translations."""

import csv
import io
import json
import re
from pathlib import Path

from lare_desktop.core.errors import UsageError
from lare_desktop.core.formats import is_photo_name
from lare_desktop.core.text import read_text
from lare_desktop.evaluation.sets.annotations import Annotations, require_split

_SEPARATORS = "\t|;,"
_PHOTO_COLUMNS = ("filename", "imagename", "image", "photo", "file")
_CAPTION_COLUMNS = ("raw", "caption", "comment", "sentence", "text")
_TOKEN_LINE = re.compile(r"\s*(.+?\.\w+)#\d+(?:\s+(.*))?")
_TRANSLATION = re.compile(f' *"([^"]*)"|([^{_SEPARATORS}，、；]+)')
_NUMBER_THEN_CAPTION = re.compile(r"\s*\d+\s+(.+)")


def read_captions(file: Path, split: str | None) -> Annotations:
    """Reads `photo.jpg#0<tab>caption` lines, or a table with a photo and a caption column."""
    text = read_text(file)
    lines = text.split("\n")
    for number, line in enumerate(lines):
        if (token := _TOKEN_LINE.fullmatch(line)) and is_photo_name(token[1]):
            return _token_lines(file, lines, number)
        for separator in _SEPARATORS:
            header = [re.sub(r"[\W_]", "", cell).lower() for cell in line.split(separator)]
            if _column(header, _PHOTO_COLUMNS) and _column(header, _CAPTION_COLUMNS):
                return _table(file, lines, number, header, separator, split)
    raise UsageError(
        f"{file} has neither lines such as 'photo.jpg#0 caption' nor a header that names "
        "an image column and a caption column."
    )


def read_queries(file: Path) -> list[str]:
    """One a line."""
    queries = [" ".join(line.split()) for line in read_text(file).split("\n") if line.strip()]
    if not queries:
        raise UsageError(f"{file} holds no query.")
    return queries


def read_translations(file: Path) -> list[list[str]]:
    """One subject a line, followed by its translations."""
    subjects = []
    for number, line in enumerate(read_text(file).split("\n"), 1):
        cells = (quoted or bare for quoted, bare in _TRANSLATION.findall(line))
        words = [" ".join(cell.split()) for cell in cells if cell.strip()]
        if not words or words[0].startswith("#"):
            continue
        if len(words) < 2:
            raise UsageError(
                f"Line {number} of {file} has no translation of '{words[0]}'. "
                "Separate the words with commas, or start a comment with #."
            )
        subjects.append(words)
    if not subjects:
        raise UsageError(f"{file} lists no subject. Write lines such as: dog, Hund, perro")
    return subjects


def _column(header: list[str], names: tuple[str, ...]) -> str | None:
    return next((name for name in names if name in header), None)


def _token_lines(file: Path, lines: list[str], first: int) -> Annotations:
    found = Annotations()
    for number, line in enumerate(lines[first:], first + 1):
        if token := _TOKEN_LINE.fullmatch(line):
            found.add_caption(token[1], token[2] or "")
        elif line.strip():
            raise UsageError(f"Line {number} of {file} is not of the form 'photo.jpg#0 caption'.")
    return found


def _table(
    file: Path, lines: list[str], first: int, header: list[str], separator: str, split: str | None
) -> Annotations:
    found, splits = Annotations(), set()
    photo_column, caption_column = (
        _column(header, _PHOTO_COLUMNS),
        _column(header, _CAPTION_COLUMNS),
    )
    # Flickr30K's own table, with bars, quotes nothing, and some of its captions open with a quote.
    quote = None if separator == "|" and '"' not in lines[first] else '"'
    body = io.StringIO("\n".join(lines[first + 1 :]))
    reader = csv.reader(
        body, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=True
    )
    try:
        for cells in reader:
            if not "".join(cells).strip():
                continue
            row = _row(header, cells, separator)
            if not is_photo_name(photo := row.get(photo_column, "").strip()):
                raise ValueError(f"'{photo}' is not a photo's file name")
            if caption_column not in row:
                raise ValueError("the caption is missing")
            if "split" in row:
                splits.add(row["split"].strip())
            if split is None or row.get("split", split).strip() == split:
                text = row[caption_column]
                for caption in json.loads(text) if text.startswith('["') else [text]:
                    found.add_caption(photo, caption)
    except (ValueError, csv.Error) as error:
        raise UsageError(f"Line {first + 1 + reader.line_num} of {file}: {error}.") from None
    require_split(file, split, splits)
    return found


def _row(header: list[str], cells: list[str], separator: str) -> dict[str | None, str]:
    if len(cells) > len(header):  # an unquoted last column that holds the separator
        cells = [*cells[: len(header) - 1], f"{separator} ".join(cells[len(header) - 1 :])]
    elif len(cells) == len(header) - 1 and (joined := _NUMBER_THEN_CAPTION.fullmatch(cells[-1])):
        cells = [*cells[:-1], "", joined[1]]  # one row of Flickr30K's table lacks its second bar
    return dict(zip(header, cells, strict=False))
