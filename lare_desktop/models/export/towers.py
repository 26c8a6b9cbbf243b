"""Turns a model's downloaded files into the int8 ONNX files and tables that run on a CPU."""

import hashlib
import json
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import open_clip
import torch
from torch import Tensor, nn

from lare_desktop.core.errors import ModelError
from lare_desktop.models import prepared
from lare_desktop.models.catalogue import CONFIG_FILE, TOKENIZER_FILE
from lare_desktop.models.export.int8 import quantise
from lare_desktop.models.export.networks import ImageTail, ImageTrunk, TextNetwork, load_open_clip
from lare_desktop.models.run.tokenizer import QueryTokenizer
from lare_desktop.models.samples import SAMPLE_TEXTS, sample_images

_UNSUPPORTED = "Only open_clip's CLIP-style and SigLIP-style vision transformers are supported."
_DEFAULT_MODEL_WORK = 196 * 83e6  # patches times weights


@torch.no_grad()
def export_towers(source: Path, folder: Path) -> float:
    """Needs the prepared tokenizer in `folder`. Returns an image pass's relative cost."""
    try:
        facts = _read_facts(source)
        # Each tower gets a fresh mapping of the weights, so that only one is in memory at a time.
        reference = {"text": _export_text(load_open_clip(source), facts, folder)}
        reference |= _export_image(load_open_clip(source), facts, folder)
    except (AttributeError, RuntimeError, TypeError) as error:
        raise ModelError(f"{_UNSUPPORTED} This one failed with: {error}") from error
    np.savez(folder / prepared.REFERENCE_FILE, allow_pickle=False, **reference)
    prepared.write_facts(folder, facts)
    work = len(reference["patches"]) * (folder / prepared.TRUNK_FILE).stat().st_size
    return round(work / _DEFAULT_MODEL_WORK, 4)


def _read_facts(source: Path) -> prepared.Facts:
    model = load_open_clip(source)
    config = json.loads((source / CONFIG_FILE).read_bytes())
    preprocess, settings = config.get("preprocess_cfg", {}), config["model_cfg"]
    text = getattr(model, "text", model)
    weights = model.state_dict()
    digest = hashlib.sha256()
    for name in sorted(weights):
        digest.update(weights[name].flatten()[:64].numpy().tobytes())
    cleaning = settings["text_cfg"].get("tokenizer_kwargs", {}).get("clean")
    has_class_token = not hasattr(model.visual, "trunk")
    blocks = model.visual.transformer.resblocks if has_class_token else model.visual.trunk.blocks
    facts = prepared.Facts(
        weights_id=digest.hexdigest()[:16],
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
    return facts if text.attn_mask is not None else replace(facts, pad_token=_pad_token(source))


def _pad_token(source: Path) -> int:
    """SigLIP 2 pads with its pad token, and SigLIP, which reads T5's vocabulary, with its end."""
    tokenizer = json.loads((source / TOKENIZER_FILE).read_bytes())
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ends_as_t5 = "</s>" in (tokenizer["post_processor"] or {}).get("special_tokens", ())
    return int(special.get("</s>" if ends_as_t5 else "<pad>", 0))


def _export_text(model: Any, facts: prepared.Facts, folder: Path) -> Any:
    text = getattr(model, "text", model)
    tokenizer = QueryTokenizer(folder, facts)
    samples = [text.token_embedding(torch.tensor([tokenizer.encode(it)])) for it in SAMPLE_TEXTS]
    network = TextNetwork(text)
    reference = network(samples[0])[0].numpy()
    quantise(network, lambda: [network(sample) for sample in samples[1:]])
    _export(network, samples[0], folder / prepared.TEXT_FILE, varying_axes=[1])
    return reference


def _export_image(model: Any, facts: prepared.Facts, folder: Path) -> dict[str, Any]:
    images = torch.from_numpy(sample_images(facts.image_size))
    trunk, tail = ImageTrunk(model.visual, facts.mean, facts.deviation), ImageTail(model.visual)
    tokens, patches, _ = trunk(images[-1:])
    whole, _ = tail(tokens)
    scaled = ((images[-1:] - trunk.mean) / trunk.deviation).permute(0, 3, 1, 2)
    if torch.cosine_similarity(whole, model.encode_image(scaled)).item() < 0.9999:
        raise ModelError(_UNSUPPORTED)  # it has parts that our layers leave out
    both = nn.ModuleList([trunk, tail])
    quantise(both, lambda: [tail(trunk(image[None])[0]) for image in images[:-1]])
    _export(trunk, images[-1:], folder / prepared.TRUNK_FILE, varying_axes=[])
    _export(tail, tokens, folder / prepared.TAIL_FILE, varying_axes=[])
    return {"whole": whole[0].numpy(), "patches": patches[0].numpy()}


def _export(network: nn.Module, sample: Tensor, file: Path, varying_axes: list[int]) -> None:
    with warnings.catch_warnings(action="ignore"):  # the tracer remarks on every fixed shape
        torch.onnx.export(
            network.eval(),
            (sample,),
            file,
            dynamo=False,
            opset_version=20,
            custom_opsets={"com.microsoft": 1},
            input_names=["input"],
            dynamic_axes={"input": {axis: f"axis{axis}" for axis in varying_axes}},
        )
