"""The order in which results are listed. Each function only rearranges what it is given, so
paging through the plain search neither skips nor repeats a photo."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lare_desktop.core.results import Result

Stack = frozenset[Path]  # names a result, whichever of its files is shown


@dataclass(frozen=True)
class Look:
    """The first page, before and after a closer look."""

    before: Sequence[Result] = ()
    after: Sequence[Result] = ()


def by_stack(results: Sequence[Result]) -> dict[Stack, Result]:
    return {frozenset(result.files): result for result in results}


def refined(plain: Sequence[Result], look: Look) -> list[Result]:
    """Those that were looked at share out their places anew. Newer photos keep theirs."""
    now, before, after = by_stack(plain), by_stack(look.before), by_stack(look.after)
    looked_at = {stack: after[stack] for stack in after if stack in before and stack in now}

    def best_known(stack: Stack) -> Result:
        old, new = before[stack], now[stack]
        return looked_at[stack] if (old.box, old.online) == (new.box, new.online) else new

    in_turn = map(best_known, looked_at)
    return _matches_first([next(in_turn) if it in looked_at else now[it] for it in now])


def held_still(results: Sequence[Result], listed: Sequence[Result]) -> list[Result]:
    """Each stays where it is listed, on its side of the divider. New ones come after them."""
    places = {file: place for place, result in enumerate(listed) for file in result.files}

    def staying(result: Result) -> Result:
        old = listed[places[result.path]] if result.path in places else result
        return replace(result, match=old.match) if old.path == result.path else old

    in_place = sorted(results, key=lambda result: places.get(result.path, len(listed)))
    return _matches_first([staying(result) for result in in_place])


def _matches_first(results: list[Result]) -> list[Result]:
    return sorted(results, key=lambda result: not result.match)
