"""The rows of an evaluation as tables, for the terminal and the report alike."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lare_desktop.evaluation.runner import Row

_CSLS_NOTE = "CSLS reranks with knowledge of all the queries. The product's search does not use it."


class Table(NamedTuple):
    title: str
    columns: list[str]
    rows: list[tuple[str, list[str]]]  # a heading, and its cells
    note: str = ""


def by_set(rows: Sequence[Row]) -> dict[str, list[Row]]:
    grouped: dict[str, list[Row]] = {}
    for row in rows:
        grouped.setdefault(row.photo_set, []).append(row)
    return grouped


def headline(row: Row) -> list[str]:
    """The figures worth a plot."""
    endings = ("_map", "_r1", "_overlap", "_fit")
    return [
        name for name, value in row.figures.items() if value is not None and name.endswith(endings)
    ]


def measure_tables(rows: Sequence[Row]) -> Iterator[Table]:
    """One table for each measure taken on a set."""
    first = rows[0]
    for title, part in first.measured.items():
        yield Table(
            f"{title}: {part['queries']:,} queries over {first.photos:,} photos",
            list(part["figures"]),
            [(row.variant.title, [_cell(row.figures[x]) for x in part["figures"]]) for row in rows],
            _CSLS_NOTE if any("_csls_" in name for name in part["figures"]) else "",
        )


def detail_tables(rows: Sequence[Row]) -> Iterator[Table]:
    """One figure for each class or subject, with a column for each variant."""
    for title, part in rows[0].measured.items():
        for figure in next(iter(part["details"].values()), {}):
            cells = [
                (name, [_cell(row.measured[title]["details"][name][figure]) for row in rows])
                for name, figures in part["details"].items()
                if figures[figure] is not None
            ]
            if cells:
                yield Table(f"{figure} of each query", [row.variant.title for row in rows], cells)


def recall_table(rows: Sequence[Row]) -> Table | None:
    """Recall@1 across several sets, as the paper lays it out."""
    sets = by_set(rows)
    columns = [
        (name, figure)
        for name, (first, *_) in sets.items()
        for figure in first.figures
        if figure.endswith("_r1")
    ]
    if len(sets) < 2 or not columns:
        return None
    figures = {(row.variant.title, row.photo_set): row.figures for row in rows}
    return Table(
        "Recall@1 on every set",
        [f"{name} {figure}" for name, figure in columns],
        [
            (title, [_cell(figures[title, name][figure]) for name, figure in columns])
            for title in dict.fromkeys(row.variant.title for row in rows)
        ],
    )


def _cell(value: float | None) -> str:
    return "-" if value is None else f"{value:.1f}"
