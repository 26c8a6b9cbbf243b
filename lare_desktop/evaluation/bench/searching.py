"""Times searches on a generated library, and checks them against a full scan."""

import itertools
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lare_desktop.api import Library
from lare_desktop.core.results import Result
from lare_desktop.evaluation.bench.extras import PEOPLE, keywords
from lare_desktop.evaluation.bench.generated import CAMERAS, CITIES, FIRST_YEAR, YEARS
from lare_desktop.models.samples import bank

PAGE = 50  # what `lare search` lists
_LATE_PAGE = 10  # far enough down that more photos have had to be scored


def queries() -> Iterator[str]:
    """Two names for each sentence, and no text twice, so that its encoding is always timed."""
    random = np.random.default_rng(0)
    things, captions = (
        iter(random.permutation(bank(it)).tolist()) for it in ("things", "captions")
    )
    return itertools.chain.from_iterable(zip(things, things, captions, strict=False))


def filters() -> Iterator[str]:
    """Of every kind, from narrow to broad."""
    for turn in itertools.count():
        year = FIRST_YEAR + turn % YEARS
        yield f"taken:{year}"
        yield f"place:{CITIES[turn % len(CITIES)]}"
        yield f"camera:{CAMERAS[turn % len(CAMERAS)].split()[0]}"
        yield f"folder:{CITIES[turn % len(CITIES)]}"
        yield f"name:IMG_0 type:jpeg -taken:{year}"


def told(texts: Iterator[str]) -> Iterator[str]:
    """Queries that find a keyword, text, a file's name, and a thing beside a person."""
    words = iter(dict.fromkeys(" ".join(bank("captions")).split()[::7]))
    for turn, keyword in enumerate(itertools.cycle(keywords())):
        yield keyword
        yield next(words)
        yield f"IMG_{turn:06}"
        yield f"{PEOPLE[turn % len(PEOPLE)]} {next(texts)}"


def timings(search: Callable[[], Any], runs: int) -> dict[str, float]:
    milliseconds = []
    for _ in range(runs):
        started = time.perf_counter()
        search()
        milliseconds.append(1000 * (time.perf_counter() - started))
    return summary(milliseconds)


def summary(milliseconds: list[float]) -> dict[str, float]:
    median, p95 = np.percentile(milliseconds, [50, 95]).round(1).tolist()
    return {"median_ms": median, "p95_ms": p95}


def page(results: Iterator[Result]) -> list[Result]:
    return list(itertools.islice(results, PAGE))


def time_searches(library: Library, texts: Iterator[str], runs: int) -> dict[str, Any]:
    """Each gives a full page of stacked results with their boxes, as the window asks for."""
    conditions, tagged = filters(), told(texts)

    def first_page(query: str, **options: Any) -> list[Result]:
        return page(library.search(query, matches_only=False, **options))

    def late_pages() -> Iterator[float]:
        results = library.search(next(texts), matches_only=False)
        page(results)
        for _ in range(_LATE_PAGE):
            yield timings(lambda: page(results), 1)["median_ms"]

    library.warm_up()
    return {
        "words": timings(lambda: first_page(next(texts)), runs),
        "tags_and_text": timings(lambda: first_page(next(tagged)), runs),
        "filtered": timings(lambda: first_page(f"{next(texts)} {next(conditions)}"), runs),
        "filters_alone": timings(lambda: first_page(next(conditions)), runs),
        "by_date": timings(lambda: first_page(next(texts), sort="date"), runs),
        "negation": timings(lambda: first_page(f'{next(texts)} -"{next(texts)}"'), runs // 2 + 1),
        "next_page": summary([it for _ in range(runs // _LATE_PAGE + 1) for it in late_pages()]),
    }


def agreement(library: Library, texts: Iterator[str], runs: int) -> float:
    """The percentage of a full scan's first page that a search's first page holds."""
    shares = []
    for query in itertools.islice(texts, runs):
        pictures, scores = library.scores(query)
        exact = set(pictures[np.argsort(-scores)[:PAGE]].tolist())
        found = page(library.search(query, stacks=False, matches_only=False))
        shares.append(len(exact & {result.picture for result in found}) / len(exact))
    return round(100 * float(np.mean(shares)), 1)
