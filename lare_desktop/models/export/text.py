"""Exports a text tower, once it is seen to give open_clip's own vectors."""

from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import save_file

from lare_desktop.core.arrays import Floats
from lare_desktop.models import prepared
from lare_desktop.models.export.files import write_onnx
from lare_desktop.models.export.int8 import quantise
from lare_desktop.models.export.networks import TextNetwork, insist_on_same
from lare_desktop.models.run.tokenizer import QueryTokenizer
from lare_desktop.models.samples import SAMPLE_TEXTS

_NUMPY_TYPES = ("F16", "F32", "F64")


def export_text(model: Any, weights: Path, facts: prepared.Facts, folder: Path) -> Floats:
    """Needs the prepared tokenizer in `folder`. Returns the first sample's float32 vector."""
    text = getattr(model, "text", model)
    with safe_open(weights, "pt") as file:
        if file.get_slice(facts.token_table).get_dtype() not in _NUMPY_TYPES:  # bfloat16, say
            table = {facts.token_table: text.token_embedding.weight}
            save_file(table, folder / prepared.TOKEN_TABLE_FILE)
    tokenizer = QueryTokenizer(folder, facts)
    ids = [torch.tensor([tokenizer.encode(it)]) for it in SAMPLE_TEXTS]
    checked, *tuning = (text.token_embedding(it) for it in ids)
    network = TextNetwork(text)
    reference = network(checked)
    if network.mask is not None:  # open_clip's own was made with the model, and so holds no data
        text.attn_mask = network.mask
    padded = torch.nn.functional.pad(ids[0], (0, facts.context - ids[0].shape[1]))
    insist_on_same(reference, model.encode_text(padded), "text")
    quantise(network, lambda: [network(sample) for sample in tuning])
    sample, varying_axes = checked, []
    if facts.pad_token is None:  # torch.export would take a length of 1 for a fixed one
        sample, varying_axes = checked.new_zeros(1, 2, checked.shape[2]), [1]
    write_onnx(network, sample, folder / prepared.TEXT_FILE, varying_axes)
    vector: Floats = reference[0].numpy()
    return vector
