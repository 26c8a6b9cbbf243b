"""Results as users get them: a stack's files, with the marks that show what matched."""

from lare_desktop.core.results import Result
from lare_desktop.search.evidence.source import Hit
from lare_desktop.store.search_reads import ShownFile


def explain(hit: Hit, files: list[ShownFile]) -> Result:
    shown = files[0]
    marks = hit.marks(shown)
    boxes = marks.boxes if marks else ()
    return Result(
        path=shown.path,
        score=hit.score,
        match=hit.match,
        box=boxes[0] if boxes else None,
        scene=bool(marks and marks.scene),
        online=bool(shown.online),
        files=tuple(it.path for it in files),
        picture=shown.picture,
        width=shown.width,
        height=shown.height,
        date=shown.date,
        boxes=boxes,
        why=(marks.why,) if marks else (),
        moment=shown.moment,
    )
