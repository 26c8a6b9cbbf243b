"""Printing for programs and for people. File names are always shown as plain text."""

import dataclasses
import json
import os
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import typer

from lare_desktop.core.text import printable

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]


def say(line: object = "") -> None:
    print(printable(line))


def tell(message: object) -> None:
    """A remark beside the output."""
    print(printable(message), file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    print(json.dumps(value, default=_jsonable), flush=True)


def print_table(rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns. Paths belong in the last, which is never padded or cut."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(seconds: float) -> str:
    if seconds < 90:
        return counted(max(round(seconds), 1), "second")
    if seconds < 90 * 60:
        return counted(round(seconds / 60), "minute")
    return counted(round(seconds / 3600), "hour")


def size(byte_count: int) -> str:
    for unit, bytes_in_unit in (("GB", 1e9), ("MB", 1e6)):
        if byte_count >= bytes_in_unit:
            return f"{byte_count / bytes_in_unit:.1f} {unit}"
    return f"{byte_count / 1e3:.0f} kB"


def _jsonable(value: Any) -> object:
    return os.fspath(value) if isinstance(value, os.PathLike) else dataclasses.asdict(value)
