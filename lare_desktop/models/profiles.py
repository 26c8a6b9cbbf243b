"""Pinning a model and a method down as a profile, and finding a stored profile's model again."""

from dataclasses import replace
from typing import Any

from lare_desktop.core.errors import ModelError, UsageError
from lare_desktop.core.profile import Profile
from lare_desktop.method.definition import Definition
from lare_desktop.method.recipes import RECIPES
from lare_desktop.models.calibrations import load_calibration
from lare_desktop.models.catalogue import ModelSpec, find_model
from lare_desktop.models.prepared import read_facts


def new_profile(model: str, method: str, **recipe_changes: Any) -> Profile:
    spec = find_model(model)
    facts, calibration = read_facts(spec), load_calibration(spec)
    recipe = RECIPES[method]
    # The paper reads the third layer from the end of CLIP, and the seventh of SigLIP.
    published_layer = max(facts.image_layers - (3 if facts.has_class_token else 7), 0)
    layer = published_layer if recipe.published else calibration.layer
    recipe = replace(replace(recipe, layer=layer), **recipe_changes)
    if not 0 <= recipe.layer < facts.image_layers:
        raise UsageError(f"The layers of {model} are 0 to {facts.image_layers - 1}.")
    definition = Definition(facts.weights_id, recipe, calibration)
    return Profile(model, method, facts.dimensions, definition.to_bytes())


def installed_model(model: str, definition: Definition) -> ModelSpec:
    """Refuses other weights under the same name, whose vectors would mean nothing here."""
    try:
        spec = find_model(model)
    except UsageError as error:
        raise ModelError(
            f"This library needs the model {model}. Add it with `lare models add`."
        ) from error
    if read_facts(spec).weights_id != definition.weights_id:
        raise ModelError(
            f"This library was indexed with other weights than the installed {model}. "
            "Put those back, or add the new ones under another name and switch to that."
        )
    return spec
