"""Results as users get them: a stack's files, with the marks that show what matched."""

from collections.abc import Sequence

from lare_desktop.core.results import Result
from lare_desktop.search.evidence.source import Hit, Marks, Source
from lare_desktop.store.search_reads import ShownFile


def explain(hit: Hit, files: list[ShownFile], sources: Sequence[Source] = ()) -> Result:
    shown = files[0]
    marks = _marks(hit, shown, sources)
    drawn = sorted((it for it in marks if not it.scene), key=lambda it: not it.is_certain)
    boxes = next((it.boxes for it in drawn or marks), ())
    return Result(
        path=shown.path,
        score=hit.score,
        match=hit.match,
        box=boxes[0] if boxes else None,
        scene=bool(marks) and not drawn,
        online=bool(shown.online),
        files=tuple(it.path for it in files),
        picture=shown.picture,
        width=shown.width,
        height=shown.height,
        date=shown.date,
        boxes=boxes,
        why=tuple(it.why for it in marks),
        moment=shown.moment,
    )


def _marks(hit: Hit, file: ShownFile, sources: Sequence[Source]) -> list[Marks]:
    """Those of the source that ranked it, and then of each other one that it matches."""

    def matches(source: Source) -> bool:
        return any(it.match and it.covers(file) for it in source.hits([file.picture]))

    others = [source for source in sources if source is not hit.source and matches(source)]
    by_kind: dict[str, Marks] = {}
    for source in filter(None, [hit.source, *others]):
        for marks in source.marks(file):
            by_kind.setdefault(marks.why, marks)
    return list(by_kind.values())
