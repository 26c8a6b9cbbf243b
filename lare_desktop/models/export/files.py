"""Writing what every kind of model leaves in its prepared folder."""

import hashlib
from pathlib import Path

import torch
from torch import Tensor, nn

_IDENTIFYING_NUMBERS = 64  # of each tensor: any training changes them, and they are quick to read


def weights_id(weights: dict[str, Tensor]) -> str:
    """Libraries store this, so it must never change."""
    digest = hashlib.sha256()
    for name in sorted(weights):
        digest.update(weights[name].flatten()[:_IDENTIFYING_NUMBERS].numpy().tobytes())
    return digest.hexdigest()[:16]


def write_onnx(network: nn.Module, sample: Tensor, file: Path, varying_axes: list[int]) -> None:
    torch.onnx.export(
        network.eval(),
        (sample,),
        file,
        opset_version=20,
        input_names=["input"],
        dynamic_shapes=[dict.fromkeys(varying_axes, torch.export.Dim.DYNAMIC)],
        external_data=False,
        verbose=False,
    )
