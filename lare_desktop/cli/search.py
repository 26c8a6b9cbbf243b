"""`lare search`."""

import itertools
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from lare_desktop.cli.library import open_library
from lare_desktop.cli.output import JsonOption, print_json, print_table, say, tell
from lare_desktop.core.errors import UsageError
from lare_desktop.core.geometry import Box

if TYPE_CHECKING:
    from lare_desktop.api import Library
    from lare_desktop.core.results import Result
    from lare_desktop.search.query.parsing import Query


def search(
    ctx: typer.Context,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[QUERY]", help="Words, filters such as taken:2019, and -subjects."),
    ] = None,
    like: Annotated[
        Path | None, typer.Option(metavar="IMAGE", help="Find photos like this one.")
    ] = None,
    box: Annotated[
        str | None,
        typer.Option(
            metavar="X0,Y0,X1,Y1", help="Find the thing in this part of the --like image."
        ),
    ] = None,
    batch: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Answer one query for each line.")
    ] = None,
    limit: Annotated[int, typer.Option(min=0, help="The most results to list; 0 is all.")] = 50,
    offset: Annotated[int, typer.Option(min=0, help="Results to skip, for paging.")] = 0,
    everything: Annotated[bool, typer.Option("--all", help="Go on past the matches.")] = False,
    no_stacks: Annotated[
        bool, typer.Option("--no-stacks", help="One result for each file.")
    ] = False,
    sort: Annotated[
        Literal["relevance", "date"], typer.Option(help="The order of matches.")
    ] = "relevance",
    closer: Annotated[
        bool, typer.Option("--closer", help="Look closer at the best results, as the window does.")
    ] = False,
    as_json: JsonOption = False,
    paths: Annotated[bool, typer.Option("--paths", help="Print only paths.")] = False,
    null: Annotated[bool, typer.Option("-0", help="End each path with NUL, for xargs -0.")] = False,
) -> None:
    """Find photos by words, by filters or by an example."""
    from lare_desktop.search.query.parsing import unparse

    for is_wrong, complaint in (
        (as_json and paths, "Choose one of --json and --paths."),
        (null and not paths, "-0 goes with --paths."),
        (box is not None and like is None, "--box goes with --like."),
        (batch and words, "Give a query or --batch, not both."),
    ):
        if is_wrong:
            raise UsageError(complaint)
    queries = _read_queries(batch) if batch else [" ".join(words or ())]
    if batch and not as_json:  # a blank line would list every photo, with nothing to say so
        queries = [query for query in queries if query.strip()]
    region = None if box is None else _parse_box(box)
    library = open_library(ctx)
    example = library.encode_example(like, region) if like else None
    for text in queries:
        query = library.understand(text)
        found: Iterator[Result] = library.search(
            query,
            like=example,
            sort=sort,
            stacks=not no_stacks,
            matches_only=not everything,
            closer=closer,
        )
        results = list(itertools.islice(found, offset, offset + limit if limit else None))
        if as_json:
            listed = [_as_json(it) for it in results]
            print_json({"query": text, "understood": unparse(query), "results": listed})
        elif paths:
            _tell_reading(query)
            ending = b"\0" if null else b"\n"
            sys.stdout.buffer.writelines(os.fsencode(it.path) + ending for it in results)
        else:
            if batch:
                say(f"# {text}")
            _tell_reading(query)
            _print_for_people(library, query, results)


def _read_queries(file: Path) -> list[str]:
    from lare_desktop.core.text import read_text
    from lare_desktop.search.query.parsing import parse

    queries = read_text(file).splitlines()
    for number, query in enumerate(queries, 1):
        try:
            parse(query)
        except UsageError as error:
            raise UsageError(f"{file}, line {number}: {error}") from error
    return queries


def _parse_box(text: str) -> Box:
    try:
        box = Box(*map(float, text.split(",")))
        if 0 <= box.x0 < box.x1 <= 1 and 0 <= box.y0 < box.y1 <= 1:
            return box
    except (TypeError, ValueError):
        pass
    raise UsageError(
        f"--box takes left, top, right and bottom as fractions (0.2,0.1,0.5,0.4), not {text}."
    )


def _as_json(result: "Result") -> dict[str, object]:
    return {
        "path": result.path,
        "score": round(result.score, 6),
        "match": result.match,
        "box": result.box and [round(edge, 4) for edge in result.box],
        "boxes": [[round(edge, 4) for edge in box] for box in result.boxes],
        "scene": result.scene,
        "why": result.why,
        "moment": result.moment,
        "online": result.online,
        "files": result.files,
        "date": result.date.isoformat(),
    }


def _tell_reading(query: "Query") -> None:
    from lare_desktop.search.query.filters.file_type import is_video
    from lare_desktop.search.query.parsing import unparse

    if query.readings:
        tell(f"Understood as: {unparse(query)}  (words in quotes are taken as they are)")
    if any(it.kind == "type" and is_video(it.value) and not it.negated for it in query.filters):
        tell("Videos are not indexed, so none can be found.")


def _print_for_people(library: "Library", query: "Query", results: "list[Result]") -> None:
    if results:
        print_table([("Score", "Date", "Why", "Where", "Notes", "Photo"), *map(_as_row, results)])
    elif not len(library.timeline().files):
        tell("The library is empty. `lare index FOLDER` adds photos.")
    elif not len(library.timeline(query).files):
        tell("No photo passes these filters.")
    else:
        tell("No good match. It may still be there: --all lists the nearest photos.")
    for suggestion in library.suggestions(query):
        tell(f"As a filter: {suggestion.query}")


def _as_row(result: "Result") -> tuple[object, ...]:
    where = ",".join(f"{edge:.2f}" for edge in result.box) if result.box else ""
    notes = {
        "no match": not result.match,
        "offline": not result.online,
        f"{len(result.files)} files": len(result.files) > 1,
    }
    return (
        f"{result.score:.2f}",
        result.date.date(),
        ", ".join(result.why),
        "whole scene" if result.scene else where,
        ", ".join(note for note, applies in notes.items() if applies),
        result.path,
    )
