"""What differs between kinds of model. A new kind is a class here, and a name in the catalogue."""

import json
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from lare_desktop.models import catalogue
from lare_desktop.models.catalogue import ModelSpec

# How CLIP splits a text into words, before it spells each in tokens.
_CLIP_WORD = r"'s|'t|'re|'ve|'m|'ll|'d|\p{L}+|\p{N}|[^\s\p{L}\p{N}]+"
_CLIP_START, _CLIP_END = "<|startoftext|>", "<|endoftext|>"


class Kind(ABC):
    """Each step finds the model's published files in its folder."""

    def __init__(self, model: ModelSpec) -> None:
        self.model = model

    @abstractmethod
    def tokenizer(self) -> Any:
        """In the `tokenizers` library's JSON form."""

    @abstractmethod
    def export(self, folder: Path) -> None:
        """Writes the networks for the CPU, their facts and their float32 reference."""

    @abstractmethod
    def verify_images(self) -> None:
        """Raises ModelError unless the image network agrees with the reference."""

    def finish(self) -> None:  # noqa: B027 (most kinds have nothing to add)
        """Whatever else is needed before first use, once the networks run."""


class _OpenClip(Kind):
    def tokenizer(self) -> Any:
        return json.loads((self.model.folder / catalogue.TOKENIZER_FILE).read_bytes())

    def export(self, folder: Path) -> None:
        from lare_desktop.models.export.towers import export_towers

        relative_cost = export_towers(self.model.folder, folder)
        if self.model.repository is None:
            catalogue.register_own_model(self.model, relative_cost)

    def verify_images(self) -> None:
        from lare_desktop.models.run.image_tower import load_image_tower

        load_image_tower(self.model, "cpu")

    def finish(self) -> None:
        from lare_desktop.models.calibrations import ensure_calibration
        from lare_desktop.models.lexicons import ensure_lexicon

        ensure_calibration(self.model)
        ensure_lexicon(self.model)


class _OwlVit(Kind):
    def tokenizer(self) -> Any:
        """CLIP's, of which only the vocabulary and the merges are published."""
        from tokenizers import Regex, Tokenizer, models, pre_tokenizers, processors

        files = (catalogue.OWL_VOCABULARY, catalogue.OWL_MERGES)
        vocabulary, merges = models.BPE.read_file(*(str(self.model.folder / it) for it in files))
        tokenizer = Tokenizer(models.BPE(vocabulary, merges, end_of_word_suffix="</w>"))
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
            [
                pre_tokenizers.Split(Regex(_CLIP_WORD), "removed", invert=True),
                pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
            ]
        )
        tokenizer.post_processor = processors.TemplateProcessing(
            single=f"{_CLIP_START} $A {_CLIP_END}",
            special_tokens=[(it, vocabulary[it]) for it in (_CLIP_START, _CLIP_END)],
        )
        return json.loads(tokenizer.to_str())

    def export(self, folder: Path) -> None:
        from lare_desktop.models.export.detector import export_detector

        export_detector(self.model, folder)

    def verify_images(self) -> None:
        from lare_desktop.models.run.detector import load_detector

        load_detector("cpu")


_KINDS: dict[str, type[Kind]] = {"open_clip": _OpenClip, "owlvit": _OwlVit}


def kind_of(model: ModelSpec) -> Kind:
    return _KINDS[model.kind](model)
