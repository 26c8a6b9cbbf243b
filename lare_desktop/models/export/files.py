"""Writing what every kind of model leaves in its prepared folder."""

import hashlib
import warnings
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
