"""The models, methods and ablations that one evaluation sets side by side."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, get_args, get_origin, get_type_hints

from lare_desktop.core.errors import UsageError
from lare_desktop.core.profile import Profile
from lare_desktop.library.settings import check_changes
from lare_desktop.method.recipes import SCORING_FIELDS, Recipe
from lare_desktop.models.profiles import new_profile

_WHOLE_PHOTO_METHOD = "global"  # has no regions to ablate


@dataclass(frozen=True)
class Variant:
    model: str
    method: str
    changes: dict[str, Any] = field(default_factory=dict)  # to the method's recipe

    @property
    def title(self) -> str:
        changes = (f"{name}={value}" for name, value in self.changes.items())
        return " ".join([self.model, self.method, *changes])

    def profile(self) -> Profile:
        return new_profile(self.model, self.method, **self.changes)

    def encoding(self) -> "Variant":
        """The variant whose vectors this one can use: the same, but for how it scores."""
        changes = {name: x for name, x in self.changes.items() if name not in SCORING_FIELDS}
        return Variant(self.model, self.method, changes)


def list_variants(
    models: Sequence[str], methods: Sequence[str], ablations: Sequence[str]
) -> list[Variant]:
    """Every model with every method, each followed by its ablations, one change at a time."""
    for method in methods:
        check_changes(method=method)
    changes = dict.fromkeys(pair for ablation in ablations for pair in _parse_ablation(ablation))
    if changes and set(methods) == {_WHOLE_PHOTO_METHOD}:
        raise UsageError(f"The {_WHOLE_PHOTO_METHOD} method has nothing to ablate. Add another.")
    variants = []
    for model in dict.fromkeys(models):
        for method in dict.fromkeys(methods):
            variants.append(Variant(model, method))
            if method != _WHOLE_PHOTO_METHOD:
                variants += [Variant(model, method, {name: value}) for name, value in changes]
    return variants


def _parse_ablation(text: str) -> list[tuple[str, Any]]:
    """`crops=1,3,5` as (setting, value) pairs."""
    types = get_type_hints(Recipe)
    name, _, values = text.partition("=")
    name = name.strip().replace("-", "_")
    if name not in types or not values.strip():
        raise UsageError(
            f"--ablate takes SETTING=VALUE,VALUE, not '{text}'. Settings: {', '.join(types)}."
        )
    return [(name, _parse_value(name, value.strip(), types[name])) for value in values.split(",")]


def _parse_value(name: str, text: str, kind: Any) -> Any:
    if kind is bool or get_origin(kind) is Literal:
        choices = {str(choice).lower(): choice for choice in get_args(kind) or (True, False)}
        if text.lower() not in choices:
            raise UsageError(f"{name} is one of {', '.join(choices)}, not '{text}'.")
        return choices[text.lower()]
    whole = int in (kind, *get_args(kind))
    try:
        number = int(text) if whole else float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise UsageError(f"{name} takes {'whole ' if whole else ''}numbers, not '{text}'.")
    if number < 0 and name not in SCORING_FIELDS:
        raise UsageError(f"{name} cannot be negative.")
    return number
