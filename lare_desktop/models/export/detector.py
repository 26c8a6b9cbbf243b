"""Turns the detector's downloaded files into the int8 ONNX files that run on a CPU."""

from pathlib import Path

import torch
from safetensors.torch import load_file

from lare_desktop.models import prepared
from lare_desktop.models.catalogue import ModelSpec
from lare_desktop.models.export import owlvit
from lare_desktop.models.export.files import weights_id, write_onnx
from lare_desktop.models.export.int8 import quantise
from lare_desktop.models.export.text import export_text
from lare_desktop.models.samples import sample_images


@torch.no_grad()
def export_detector(spec: ModelSpec, folder: Path) -> None:
    """Needs the prepared tokenizer in `folder`."""
    model = owlvit.load_owlvit(spec.folder)
    facts = prepared.Facts(
        weights_id=weights_id(load_file(spec.weights)),
        dimensions=model.heads.vector.out_features,
        image_size=model.towers.visual.image_size[0],
        image_layers=len(model.towers.visual.transformer.resblocks),
        has_class_token=True,
        mean=owlvit.MEAN,
        deviation=owlvit.DEVIATION,
        context=model.towers.context_length,
        pad_token=None,
        strips_punctuation=False,
        token_table=owlvit.TOKEN_TABLE,
        ends_at_highest_id=True,
    )
    text = export_text(model.towers, spec.weights, facts, folder)
    images = torch.from_numpy(sample_images(facts.image_size))
    network = owlvit.DetectorNetwork(model)
    boxes, vectors, _, _ = (it[0].numpy() for it in network(images[-1:]))
    quantise(network, lambda: [network(image[None]) for image in images[:-1]])
    write_onnx(network, images[-1:], folder / prepared.DETECTOR_FILE, varying_axes=[])
    prepared.write(folder, facts, {"text": text, "boxes": boxes, "vectors": vectors})
