"""Turns an open_clip model's files into the int8 ONNX files and tables that run on a CPU."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import open_clip
import torch

from lare_desktop.core.errors import ModelError, first_line
from lare_desktop.models import prepared
from lare_desktop.models.catalogue import CONFIG_FILE, TOKENIZER_FILE, WEIGHTS_FILE
from lare_desktop.models.export.files import weights_id, write_onnx
from lare_desktop.models.export.int8 import quantise
from lare_desktop.models.export.networks import (
    UNSUPPORTED,
    ImageNetwork,
    insist_on_same,
    load_open_clip,
)
from lare_desktop.models.export.text import export_text
from lare_desktop.models.samples import sample_images

_DEFAULT_MODEL_WORK = 196 * 83e6  # patches times weights


@torch.no_grad()
def export_towers(source: Path, folder: Path) -> float:
    """Needs the prepared tokenizer in `folder`. Returns an image pass's relative cost."""
    try:
        facts = _read_facts(source)
        # Each tower gets a fresh mapping of the weights, so that only one is in memory at a time.
        text = export_text(load_open_clip(source), source / WEIGHTS_FILE, facts, folder)
        image = _export_image(load_open_clip(source), facts, folder)
    except (AttributeError, IndexError, RuntimeError, TypeError) as error:
        raise ModelError(f"{UNSUPPORTED} This one failed with: {first_line(error)}") from error
    prepared.write(folder, facts, image | {"text": text})
    work = len(image["patches"]) * (folder / prepared.TRUNK_FILE).stat().st_size
    return round(work / _DEFAULT_MODEL_WORK, 4)


def _read_facts(source: Path) -> prepared.Facts:
    model = load_open_clip(source)
    config = json.loads((source / CONFIG_FILE).read_bytes())
    preprocess, settings = config.get("preprocess_cfg", {}), config["model_cfg"]
    text = getattr(model, "text", model)
    weights = model.state_dict()
    cleaning = settings["text_cfg"].get("tokenizer_kwargs", {}).get("clean")
    has_class_token = not hasattr(model.visual, "trunk")
    blocks = model.visual.transformer.resblocks if has_class_token else model.visual.trunk.blocks
    facts = prepared.Facts(
        weights_id=weights_id(weights),
        dimensions=settings["embed_dim"],
        image_size=settings["vision_cfg"]["image_size"],
        image_layers=len(blocks),
        has_class_token=has_class_token,
        mean=list(preprocess.get("mean", open_clip.OPENAI_DATASET_MEAN)),
        deviation=list(preprocess.get("std", open_clip.OPENAI_DATASET_STD)),
        context=text.context_length,
        pad_token=None,
        strips_punctuation=cleaning == "canonicalize",
        token_table=next(name for name in weights if name.endswith("token_embedding.weight")),
    )
    if text.attn_mask is None:
        return replace(facts, pad_token=_pad_token(source))
    pooling = settings["text_cfg"].get("pool_type", "argmax")
    return replace(facts, ends_at_highest_id=pooling == "argmax")


def _pad_token(source: Path) -> int:
    """SigLIP 2 pads with its pad token, and SigLIP, which reads T5's vocabulary, with its end."""
    tokenizer = json.loads((source / TOKENIZER_FILE).read_bytes())
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ends_as_t5 = "</s>" in (tokenizer["post_processor"] or {}).get("special_tokens", ())
    return int(special.get("</s>" if ends_as_t5 else "<pad>", 0))


def _export_image(model: Any, facts: prepared.Facts, folder: Path) -> dict[str, Any]:
    images = torch.from_numpy(sample_images(facts.image_size))
    network = ImageNetwork(model.visual, facts.mean, facts.deviation)
    tokens, patches, _ = network.trunk(images[-1:])
    whole, _ = network.tail(tokens)
    insist_on_same(whole, model.encode_image(network.trunk.scaling(images[-1:])), "image")
    quantise(network, lambda: [network(image[None]) for image in images[:-1]])
    write_onnx(network.trunk, images[-1:], folder / prepared.TRUNK_FILE, varying_axes=[])
    write_onnx(network.tail, tokens, folder / prepared.TAIL_FILE, varying_axes=[])
    return {"whole": whole[0].numpy(), "patches": patches[0].numpy()}
