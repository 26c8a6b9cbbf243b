"""The report's plots, as SVG."""

import io
from collections.abc import Iterator, Sequence

from matplotlib import color_sequences, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lare_desktop.evaluation.report.summary import headline
from lare_desktop.evaluation.runner import Row

_COLOURS = color_sequences["tab20"]
_STYLE = {
    "text.parse_math": False,  # figures are named after users' files
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "font.size": 9,
    # The usual ten colours, then their pale twins.
    "axes.prop_cycle": f"cycler(color={[*_COLOURS[::2], *_COLOURS[1::2]]})",
}


def plots(rows: Sequence[Row]) -> list[tuple[str, bytes]]:
    """One set's plots and their titles: the methods side by side, then each ablation."""
    if not headline(rows[0]):
        return []
    plain = [row for row in rows if not row.variant.changes]
    with rc_context(_STYLE):  # type: ignore[arg-type]
        return [("Models and methods", _comparison(plain)), *_ablations(rows, plain)]


def _comparison(rows: Sequence[Row]) -> bytes:
    names = headline(rows[0])
    figure, axes = _canvas(width=10)
    width = 0.8 / len(rows)
    for number, row in enumerate(rows):
        places = [place - 0.4 + (number + 0.5) * width for place in range(len(names))]
        values = [row.figures[name] or 0 for name in names]
        bars = axes.bar(places, values, width, label=row.variant.title)
        axes.bar_label(bars, fmt="%.0f", fontsize=7)
    axes.set_xticks(range(len(names)), names, rotation=20, ha="right")
    return _svg(figure)


def _ablations(rows: Sequence[Row], plain: Sequence[Row]) -> Iterator[tuple[str, bytes]]:
    for base in plain:
        model, method = base.variant.model, base.variant.method
        family = [row for row in rows if (row.variant.model, row.variant.method) == (model, method)]
        for setting in dict.fromkeys(name for row in family for name in row.variant.changes):
            changed = [row for row in family if setting in row.variant.changes]
            title = f"{base.variant.title} by {setting} (dotted: the unchanged method)"
            yield title, _ablation(base, setting, changed)


def _ablation(base: Row, setting: str, rows: Sequence[Row]) -> bytes:
    rows = sorted(rows, key=lambda row: row.variant.changes[setting])
    values = [row.variant.changes[setting] for row in rows]
    figure, axes = _canvas(width=6)
    style = "o" if isinstance(values[0], str) else "o-"  # a line between choices would mean nothing
    for name in headline(base):
        figures = [row.figures[name] or 0 for row in rows]
        (line,) = axes.plot(range(len(rows)), figures, style, label=name)
        axes.axhline(base.figures[name] or 0, color=line.get_color(), linestyle=":", linewidth=1)
    axes.set_xticks(range(len(rows)), map(str, values))
    axes.set_xlim(-0.5, len(rows) - 0.5)
    axes.set_xlabel(setting)
    return _svg(figure)


def _canvas(width: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(width, 3.4), layout="constrained")
    return figure, figure.add_subplot(ylabel="%")


def _svg(figure: Figure) -> bytes:
    figure.legend(loc="outside right upper")
    output = io.BytesIO()
    figure.savefig(output, format="svg", metadata={"Date": None})
    return output.getvalue()
