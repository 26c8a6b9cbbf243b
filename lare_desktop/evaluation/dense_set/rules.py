"""Dense-Set: the crowded photos of a collection, captioned by their easily overlooked objects."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lare_desktop.core.errors import UsageError
from lare_desktop.evaluation.sets.annotations import Label

Objects = Mapping[str, Sequence[Label]]  # by photo
DEFAULT_PROMPT = "a photo of {}"


@dataclass(frozen=True)
class Rules:
    """The defaults are the paper's."""

    top_percent: float = 10.0
    largest_percent: float = 15.0
    prompts: tuple[str, ...] = (DEFAULT_PROMPT,)

    def __post_init__(self) -> None:
        for name, percent in ("--top", self.top_percent), ("--largest", self.largest_percent):
            if not 0 < percent <= 100:
                raise UsageError(f"{name} is a percentage above 0 and up to 100, not {percent:g}.")
        for prompt in self.prompts:
            if "{}" not in prompt:
                raise UsageError(f"The prompt '{prompt}' needs {{}} where the object goes.")


class Stage(NamedTuple):
    name: str
    photos: int
    objects: int


def select(objects: Objects, rules: Rules) -> tuple[Objects, list[Stage]]:
    """The objects to caption in each photo that is kept, and the counts after every stage."""
    by_count = sorted(objects, key=lambda photo: (-len(objects[photo]), photo))
    densest = by_count[: math.ceil(len(objects) * rules.top_percent / 100)]
    dense = {photo: objects[photo] for photo in sorted(densest) if objects[photo]}
    rare = _narrow(dense, _alone_of_their_class)
    small = _narrow(
        rare, lambda labels: [x for x in labels if x.box.area <= rules.largest_percent / 100]
    )
    stages = {
        "Examined for objects": objects,
        f"Top {rules.top_percent:g}% by object count": dense,
        "With a class that occurs once": rare,
        f"That object covers at most {rules.largest_percent:g}%": small,
    }
    return small, [
        Stage(name, len(kept), sum(map(len, kept.values()))) for name, kept in stages.items()
    ]


def fill(prompt: str, name: str) -> str:
    return prompt.replace("{}", _with_article(name))


def template_caption(prompt: str, name: str, labels: Sequence[Label]) -> str:
    """The prompt alone would fit every photo of that class, so the main things follow it."""
    others = Counter(label.name for label in labels if label.name != name).most_common(2)
    scene = " and ".join(_with_article(other) for other, _ in others)
    return f"{fill(prompt, name)} in a scene with {scene}" if scene else fill(prompt, name)


def _with_article(name: str) -> str:
    return f"an {name}" if name.lower().startswith(tuple("aeiou")) else f"a {name}"


def _narrow(objects: Objects, keep: Callable[[Sequence[Label]], list[Label]]) -> Objects:
    return {photo: kept for photo, labels in objects.items() if (kept := keep(labels))}


def _alone_of_their_class(labels: Sequence[Label]) -> list[Label]:
    counts = Counter(label.name for label in labels)
    return [label for label in labels if counts[label.name] == 1 and not label.crowd]
