"""Turns a network's layers to int8 for export to ONNX Runtime, without ruining its vectors.

The runtime gives each activation tensor one scale, so a few outliers would flatten all the rest.
These transformers have two kinds, and each gets its own cure.
"""

from collections import defaultdict
from collections.abc import Callable
from copy import deepcopy
from typing import Any

import torch
from torch import Tensor, nn

from lare_desktop.models.export.layers import Layer

_SMALLEST_TOKEN_PEAK = 0.2  # activations dip to about -0.17, which must stay in range


def quantise(network: nn.Module, run_samples: Callable[[], object]) -> None:
    """Rewrites `network` in place. Afterwards it can be exported, but no longer run by torch."""
    layers: list[Any] = [module for module in network.modules() if isinstance(module, Layer)]
    sizes: dict[nn.Module, list[Tensor]] = defaultdict(list)

    def record(norm: nn.Module, _: object, output: Tensor) -> None:
        tokens = output.flatten(0, -2)
        sizes[norm].append((tokens / tokens.abs().amax(-1, keepdim=True)).pow(4).mean(0))

    for layer in layers:  # other modules may share a norm, and must keep it as it is
        layer.norm1, layer.norm2 = deepcopy(layer.norm1), deepcopy(layer.norm2)
    hooks = [norm.register_forward_hook(record) for it in layers for norm in (it.norm1, it.norm2)]
    run_samples()
    for hook in hooks:
        hook.remove()
    for layer in layers:
        first, activation, last = layer.mlp
        layer.qkv = _after_norm(layer.norm1, layer.qkv, sizes[layer.norm1])
        layer.out = _Int8Linear(layer.out.weight, layer.out.bias)
        first = _after_norm(layer.norm2, first, sizes[layer.norm2])
        layer.mlp = nn.Sequential(first, activation, _TokenScaled(last.weight, last.bias))


def _after_norm(norm: Any, following: Any, fourth_powers: list[Tensor]) -> nn.Module:
    """Outlier channels: moves half of their size out of the norm and into the next weights."""
    sizes = torch.stack(fourth_powers).mean(0) ** 0.25
    weight_sizes = following.weight.pow(2).mean(0).sqrt()
    factor = (sizes.clamp_min(1e-4) / weight_sizes.clamp_min(1e-6)).sqrt()
    norm.weight.data = norm.weight / factor
    norm.bias.data = norm.bias / factor
    return _Int8Linear(following.weight * factor, following.bias)


def _weight_scale(weight: Tensor) -> Tensor:
    """x86 before VNNI adds neighbouring products in 16 bits, so each pair must fit in 127 too."""
    pairs = nn.functional.pad(weight, (0, weight.shape[1] % 2)).reshape(len(weight), -1, 2)
    largest = torch.maximum(weight.abs().amax(1), pairs.sum(2).abs().amax(1))
    return largest.clamp_min(1e-9) / 127


class _Int8Linear(nn.Module):
    weight: Tensor
    scale: Tensor
    zero: Tensor
    bias: Tensor

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        self.register_buffer("scale", _weight_scale(weight))
        rounded = (weight / self.scale[:, None]).round().to(torch.int8)
        self.register_buffer("weight", rounded.T.contiguous())
        self.register_buffer("zero", torch.tensor(0, dtype=torch.int8))
        self.register_buffer("bias", bias.detach())

    def product(self, tokens: Tensor, bias: Tensor | None) -> Tensor:
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            [tokens, self.weight, self.scale, self.zero, bias],
            dtype=tokens.dtype,
            shape=(*tokens.shape[:-1], self.weight.shape[1]),
            version=1,
        )

    def forward(self, tokens: Tensor) -> Tensor:
        return self.product(tokens, self.bias)


class _TokenScaled(_Int8Linear):
    """Outlier tokens: scales each token to a peak of one on the way in, and back after."""

    def forward(self, tokens: Tensor) -> Tensor:
        peak = tokens.amax(-1, keepdim=True).clamp_min(_SMALLEST_TOKEN_PEAK)
        return self.product(tokens * (1 / peak), None) * peak + self.bias
