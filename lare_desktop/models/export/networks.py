"""open_clip's towers, rearranged to give what LARE needs: attention, and a vector per patch.

These modules run as they are on a GPU, and are exported to ONNX for the CPU.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import open_clip
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.functional import normalize

from lare_desktop.core.errors import ModelError
from lare_desktop.models.catalogue import CONFIG_FILE, WEIGHTS_FILE
from lare_desktop.models.export.layers import Layer, linear

UNSUPPORTED = "Only open_clip's CLIP-style and SigLIP-style transformers are supported."
_SAME_COSINE = 0.9999  # float32's rounding stays above it, and a part left out falls far below


def build_open_clip(settings: dict[str, Any]) -> Any:
    """An open_clip model with untrained weights, from the `model_cfg` part of its config."""
    settings = dict(settings)
    kind = open_clip.CustomTextCLIP if settings.pop("custom_text", False) else open_clip.CLIP
    return kind(**settings).eval().requires_grad_(False)


def load_open_clip(folder: Path) -> Any:
    """Maps the weights rather than reading them, and insists on every one: none is left random."""
    with reading_model(folder):
        with torch.device("meta"):
            model = build_open_clip(json.loads((folder / CONFIG_FILE).read_bytes())["model_cfg"])
        model.load_state_dict(load_file(folder / WEIGHTS_FILE), assign=True)
    return model.float()


@contextmanager
def reading_model(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        cause = " ".join(str(error).split())[:200]
        raise ModelError(f"The model in {folder} is damaged or incomplete: {cause}") from error


def insist_on_same(ours: Tensor, open_clips: Tensor, tower: str) -> None:
    """Refuses a model that has parts which our layers leave out."""
    if not torch.cosine_similarity(ours, open_clips).item() >= _SAME_COSINE:
        raise ModelError(f"{UNSUPPORTED} This one's {tower} vectors cannot be reproduced.")


class PixelScaling(nn.Module):
    """From uint8 images to what a tower was trained on: standardised, with channels first."""

    mean: Tensor
    deviation: Tensor

    def __init__(self, mean: list[float], deviation: list[float]) -> None:
        super().__init__()
        self.register_buffer("mean", torch.tensor(mean) * 255)
        self.register_buffer("deviation", torch.tensor(deviation) * 255)

    def forward(self, pixels: Tensor) -> Tensor:
        return ((pixels.to(self.mean.dtype) - self.mean) / self.deviation).permute(0, 3, 1, 2)


class ImageTrunk(nn.Module):
    """Every layer but the last, which is all that patch vectors need."""

    def __init__(self, visual: Any, mean: list[float], deviation: list[float]) -> None:
        super().__init__()
        self.scaling = PixelScaling(mean, deviation)
        self.ends = PooledEnds(visual) if hasattr(visual, "trunk") else ClassTokenEnds(visual)
        self.layers = nn.ModuleList(Layer(block) for block in _blocks(visual)[:-1])

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """From uint8 images: tokens for the tail, patch vectors, and each layer's attention."""
        tokens = self.ends.embed(self.scaling(pixels))
        received = []
        for layer in self.layers:
            tokens, weights = layer(tokens)
            received.append(_received(weights, self.ends.prefix))
        return tokens, normalize(self.ends.patches(tokens), dim=-1), torch.stack(received, dim=1)


class ImageTail(nn.Module):
    """The last layer and the pooling, which give the whole image's vector."""

    def __init__(self, visual: Any) -> None:
        super().__init__()
        self.ends = PooledEnds(visual) if hasattr(visual, "trunk") else ClassTokenEnds(visual)
        self.layer = Layer(_blocks(visual)[-1])

    def forward(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        tokens, weights = self.layer(tokens)
        received = _received(weights, self.ends.prefix)
        return normalize(self.ends.pool(tokens), dim=-1), received[:, None]


class ImageNetwork(nn.Module):
    """The trunk and the tail in one go: patch vectors, attention, and the whole image's vector."""

    def __init__(self, visual: Any, mean: list[float], deviation: list[float]) -> None:
        super().__init__()
        self.trunk, self.tail = ImageTrunk(visual, mean, deviation), ImageTail(visual)

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        tokens, patches, attention = self.trunk(pixels)
        wholes, last_attention = self.tail(tokens)
        if wholes.dtype != torch.float32:  # half precision is too coarse to hold a unit length
            patches, wholes = (normalize(it.float(), dim=-1) for it in (patches, wholes))
        return patches, torch.cat([attention, last_attention], dim=1).float(), wholes


def _blocks(visual: Any) -> list[Any]:
    return list(visual.trunk.blocks if hasattr(visual, "trunk") else visual.transformer.resblocks)


def _received(weights: Tensor, prefix: int) -> Tensor:
    """The attention that each patch receives from the other patches, per head."""
    return (weights[:, :, prefix:, prefix:] if prefix else weights).sum(dim=2)


class PooledEnds(nn.Module):
    """The two ends of a tower with an attention-pooling head, such as SigLIP's."""

    prefix = 0

    def __init__(self, visual: Any) -> None:
        super().__init__()
        trunk = visual.trunk
        self.patch_embed, self.positions = trunk.patch_embed, trunk.pos_embed
        self.norm, self.head = trunk.norm, trunk.attn_pool
        # What the head would read if it attended to one patch alone.
        weight, bias = self.head.kv.weight.chunk(2)[1], self.head.kv.bias.chunk(2)[1]
        self.value = linear(self.head.proj.weight @ weight, self.head.proj(bias))

    def embed(self, images: Tensor) -> Tensor:
        tokens: Tensor = self.patch_embed(images) + self.positions
        return tokens

    def patches(self, tokens: Tensor) -> Tensor:
        patches: Tensor = self.value(self.norm(tokens))
        return patches

    def pool(self, tokens: Tensor) -> Tensor:
        whole: Tensor = self.head(self.norm(tokens))
        return whole


class ClassTokenEnds(nn.Module):
    """The two ends of a tower that reads its result from a class token, such as CLIP's."""

    prefix = 1

    def __init__(self, visual: Any) -> None:
        super().__init__()
        self.patch_embed, self.positions = visual.conv1, visual.positional_embedding
        self.class_token, self.first_norm = visual.class_embedding, visual.ln_pre
        self.norm, self.projection = visual.ln_post, visual.proj
        # What the last layer would hand the class token if it attended to one patch alone.
        last = Layer(_blocks(visual)[-1])
        weight, bias = last.qkv.weight.chunk(3)[2], last.qkv.bias.chunk(3)[2]
        self.value_norm, self.value = last.norm1, linear(last.out.weight @ weight, last.out(bias))

    def embed(self, images: Tensor) -> Tensor:
        patches = self.patch_embed(images).flatten(2).transpose(1, 2)
        class_tokens = self.class_token.expand(patches.shape[0], 1, -1)
        tokens: Tensor = self.first_norm(torch.cat([class_tokens, patches], dim=1) + self.positions)
        return tokens

    def patches(self, tokens: Tensor) -> Tensor:
        patches: Tensor = self.norm(self.value(self.value_norm(tokens[:, 1:]))) @ self.projection
        return patches

    def pool(self, tokens: Tensor) -> Tensor:
        whole: Tensor = self.norm(tokens[:, 0]) @ self.projection
        return whole


class TextNetwork(nn.Module):
    """The text tower without its token table, whose few needed rows are passed in."""

    mask: Tensor | None

    def __init__(self, text: Any) -> None:
        super().__init__()
        self.positions, self.norm = text.positional_embedding, text.ln_final
        self.layers = nn.ModuleList(Layer(block) for block in text.transformer.resblocks)
        projection = text.text_projection
        self.projection = projection if isinstance(projection, nn.Linear) else linear(projection.T)
        self.is_causal = text.attn_mask is not None
        causal = torch.full((len(self.positions),) * 2, -torch.inf).triu(1)
        self.register_buffer("mask", causal if self.is_causal else None)

    def forward(self, embeddings: Tensor) -> Tensor:
        """Reads the result at the last position: pad a text for SigLIP, and not for CLIP."""
        length = embeddings.shape[1]
        tokens = embeddings + self.positions[:length]
        mask = None if self.mask is None else self.mask[:length, :length]
        for layer in self.layers:
            tokens, _ = layer(tokens, mask)
        return normalize(self.projection(self.norm(tokens[:, -1])), dim=-1)
