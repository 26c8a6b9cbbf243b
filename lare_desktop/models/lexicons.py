"""Where a model's lexicon comes from: the user's own, the shipped one, or a rough stand-in."""

import math
import os
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from lare_desktop.core.arrays import Floats
from lare_desktop.core.paths import shipped
from lare_desktop.method.calibration import Calibration
from lare_desktop.method.lexicon import Lexicon
from lare_desktop.method.objects import VERSION
from lare_desktop.method.objects.basis import bank_queries
from lare_desktop.models.calibrations import load_calibration
from lare_desktop.models.catalogue import ModelSpec
from lare_desktop.models.prepared import damaged, prepared_folder, read_facts
from lare_desktop.models.run.text_tower import text_tower
from lare_desktop.models.samples import bank

_ROUGH_BANK_STEP = 5  # some 250 texts, which take a few seconds


def own_lexicon_file(model: ModelSpec) -> Path:
    return model.folder / f"lexicon-{VERSION}.npz"


def shipped_lexicon_name(model: ModelSpec) -> str:
    return f"lexicon-{VERSION}-{model.id}-{read_facts(model).weights_id}.npz"


def load_lexicon(model: ModelSpec) -> Lexicon:
    try:
        return Lexicon.from_bytes(ensure_lexicon(model).read_bytes())
    except (ValueError, KeyError, EOFError, BadZipFile) as error:
        raise damaged(model) from error


def save_lexicon(lexicon: Lexicon, file: Path) -> None:
    draft = file.with_suffix(f".{os.getpid()}.part")  # two searches may both find it missing
    draft.write_bytes(lexicon.to_bytes())
    draft.replace(file)


def ensure_lexicon(model: ModelSpec) -> Path:
    measured = shipped("resources") / "calibration" / shipped_lexicon_name(model)
    rough = prepared_folder(model) / f"rough-lexicon-{VERSION}.npz"
    for file in (own_lexicon_file(model), measured, rough):
        if file.exists():
            return file
    save_lexicon(fit_lexicon(model, load_calibration(model), _ROUGH_BANK_STEP), rough)
    return rough


def fit_lexicon(model: ModelSpec, calibration: Calibration, step: int = 1) -> Lexicon:
    """With a `step`, it encodes only every so many texts. The calibration has the rest."""
    tower = text_tower(model)

    def encoded(texts: list[str], step: int = step) -> dict[str, Floats]:
        return {text: tower.encode(text) for text in texts[::step]}

    things, captions = (
        _named("things", calibration.things),
        _named("captions", calibration.captions),
    )
    lines = [line.split(", ") for line in bank("translations")]
    english = {word: first for first, *others in lines for word in others}
    scenes = bank("scenes")
    names = {text: it for text, it in things.items() if text not in scenes}
    names |= encoded(bank("subjects")) | encoded(list(english))
    # Descriptions are the hardest to tell from captions, so more of them are kept.
    descriptions, places = encoded(bank("descriptions"), math.ceil(step / 3)), encoded(scenes)
    by_kind = names, descriptions, captions, places, encoded(bank("nonsense"))
    queries = bank_queries()
    pairs = [
        (vector, queries[meaning])
        for text, vector in (things | names | descriptions | captions | places).items()
        if (meaning := english.get(text, text)) in queries
    ]
    texts, targets = (np.stack(it) for it in zip(*pairs, strict=True))
    return Lexicon.fitted([np.stack(list(it.values())) for it in by_kind], texts, targets)


def _named(name: str, vectors: Floats) -> dict[str, Floats]:
    """A calibration holds a bank's vectors in order: all of them, or every so many."""
    texts = bank(name)
    return dict(zip(texts[:: math.ceil(len(texts) / len(vectors))], vectors, strict=True))
