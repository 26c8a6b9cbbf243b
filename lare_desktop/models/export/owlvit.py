"""OWL-ViT in torch. Its towers are CLIP's under other names, with small heads on each patch."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import open_clip
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn.functional import elu, normalize

from lare_desktop.models.catalogue import OWL_CONFIG, OWL_WEIGHTS
from lare_desktop.models.export.layers import Layer
from lare_desktop.models.export.networks import (
    ClassTokenEnds,
    PixelScaling,
    build_open_clip,
    reading_model,
)

MEAN, DEVIATION = list(open_clip.OPENAI_DATASET_MEAN), list(open_clip.OPENAI_DATASET_STD)
TOKEN_TABLE = "owlvit.text_model.embeddings.token_embedding.weight"
_PRIOR_MARGIN = 1e-4  # as in training: it keeps the logit of the last row and column finite

# From the published weights' names to open_clip's and our heads', replaced in this order.
_RENAMINGS = {
    "owlvit.": "",
    "vision_model.embeddings.patch_embedding": "visual.conv1",
    "vision_model.embeddings.position_embedding.weight": "visual.positional_embedding",
    "vision_model.embeddings.": "visual.",
    "vision_model.pre_layernorm": "visual.ln_pre",
    "vision_model.post_layernorm": "visual.ln_post",
    "vision_model.": "visual.",
    "text_model.embeddings.position_embedding.weight": "positional_embedding",
    "text_model.embeddings.": "",
    "text_model.final_layer_norm": "ln_final",
    "text_model.": "",
    "encoder.layers": "transformer.resblocks",
    "layer_norm1": "ln_1",
    "layer_norm2": "ln_2",
    "self_attn": "attn",
    "fc1": "c_fc",
    "fc2": "c_proj",
    "layer_norm": "norm",
    "box_head.dense0": "box.0",
    "box_head.dense1": "box.2",
    "box_head.dense2": "box.4",
    "class_head.dense0": "vector",
    "class_head.logit_": "",
}


class _Heads(nn.Module):
    def __init__(self, width: int, dimensions: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.box = nn.Sequential(
            nn.Linear(width, width), nn.GELU(), nn.Linear(width, width), nn.GELU(),
            nn.Linear(width, 4),
        )  # fmt: skip
        self.vector = nn.Linear(width, dimensions)
        self.shift, self.scale = nn.Linear(width, 1), nn.Linear(width, 1)


class OwlVit(NamedTuple):
    towers: Any  # an open_clip model
    heads: _Heads


def load_owlvit(folder: Path) -> OwlVit:
    """Insists on every weight: none is left random."""
    with reading_model(folder):
        config = json.loads((folder / OWL_CONFIG).read_bytes())
        with torch.device("meta"):
            heads = _Heads(config["vision_config"]["hidden_size"], config["projection_dim"])
            model = OwlVit(build_open_clip(_open_clip_settings(config)), heads)
        weights = _rearranged(load_file(folder / OWL_WEIGHTS))
        for part in model:
            part.load_state_dict({name: weights[name] for name in part.state_dict()}, assign=True)
            part.float().requires_grad_(False)
    return model


def _open_clip_settings(config: dict[str, Any]) -> dict[str, Any]:
    vision, text = config["vision_config"], config["text_config"]
    return {
        "embed_dim": config["projection_dim"],
        "quick_gelu": True,
        "vision_cfg": {
            "image_size": vision["image_size"],
            "patch_size": vision["patch_size"],
            "layers": vision["num_hidden_layers"],
            "width": vision["hidden_size"],
            "head_width": vision["hidden_size"] // vision["num_attention_heads"],
            "mlp_ratio": vision["intermediate_size"] / vision["hidden_size"],
        },
        "text_cfg": {
            "context_length": text["max_position_embeddings"],
            "vocab_size": text["vocab_size"],
            "layers": text["num_hidden_layers"],
            "width": text["hidden_size"],
            "heads": text["num_attention_heads"],
            "mlp_ratio": text["intermediate_size"] / text["hidden_size"],
        },
    }


def _rearranged(published: dict[str, Tensor]) -> dict[str, Tensor]:
    weights = {}
    for name, weight in published.items():
        for theirs, ours in _RENAMINGS.items():
            name = name.replace(theirs, ours)
        weights[name] = weight
    for name in [it for it in weights if "q_proj" in it]:
        parts = [weights.pop(name.replace("q_proj", f"{it}_proj")) for it in "qkv"]
        weights[name.replace("q_proj.", "in_proj_")] = torch.cat(parts)
    weights["visual.proj"] = weights["visual_projection.weight"].T
    weights["text_projection"] = weights["text_projection.weight"].T
    return weights


class DetectorNetwork(nn.Module):
    """From uint8 images to each patch's box, vector, shift and scale, all in float32."""

    prior: Tensor

    def __init__(self, model: OwlVit) -> None:
        super().__init__()
        visual = model.towers.visual
        self.scaling, self.ends = PixelScaling(MEAN, DEVIATION), ClassTokenEnds(visual)
        self.layers = nn.ModuleList(Layer(block) for block in visual.transformer.resblocks)
        self.heads = model.heads
        self.register_buffer("prior", _box_prior(visual.grid_size[0]))

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        tokens = self.ends.embed(self.scaling(pixels))
        for layer in self.layers:
            tokens, _ = layer(tokens)
        tokens = self.ends.norm(tokens)
        patches = self.heads.norm(tokens[:, 1:] * tokens[:, :1])
        centres, sides = (self.heads.box(patches).float() + self.prior).sigmoid().split(2, dim=-1)
        return (
            torch.cat([centres - sides / 2, centres + sides / 2], dim=-1).clamp(0, 1),
            normalize(self.heads.vector(patches).float(), dim=-1),
            self.heads.shift(patches).float()[..., 0],
            elu(self.heads.scale(patches).float()[..., 0]) + 1,
        )


def _box_prior(side: int) -> Tensor:
    """In logits: each box starts one patch in size, centred on its own patch's far corner."""
    steps = torch.arange(1, side + 1) / side
    x, y = torch.meshgrid(steps, steps, indexing="xy")
    size = torch.full_like(x, 1 / side)
    boxes = torch.stack([x, y, size, size], dim=-1).flatten(0, 1)
    return torch.log(boxes + _PRIOR_MARGIN) - torch.log1p(_PRIOR_MARGIN - boxes)
