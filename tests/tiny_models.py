"""Real architectures, shrunk until they run in a millisecond, with random weights."""

import json

from lare_desktop.models.catalogue import (
    CONFIG_FILE,
    OWL_CONFIG,
    OWL_WEIGHTS,
    TOKENIZER_FILE,
    WEIGHTS_FILE,
)
from lare_desktop.models.samples import bank

_VOCABULARY = 600
_TEXT = {"context_length": 16, "vocab_size": _VOCABULARY, "width": 32, "heads": 2, "layers": 2}

TINY_CLIP = {
    "embed_dim": 32,
    "vision_cfg": {"image_size": 56, "patch_size": 8, "layers": 3, "width": 32, "head_width": 8},
    "text_cfg": _TEXT | {"pool_type": "eos", "eos_id": 1},
}
TINY_SIGLIP = {
    "embed_dim": 32,
    "custom_text": True,
    "vision_cfg": {
        "image_size": 96,
        "timm_model_name": "vit_base_patch16_siglip_224",
        "timm_pool": "map",
        "timm_proj": "none",
        "timm_model_kwargs": {"embed_dim": 32, "depth": 3, "num_heads": 4, "img_size": 96},
    },
    "text_cfg": _TEXT
    | {
        "no_causal_mask": True,
        "proj_bias": True,
        "pool_type": "last",
        "tokenizer_kwargs": {"clean": "canonicalize"},
    },
}
_OWL_TOWER = {"intermediate_size": 64, "num_attention_heads": 2}
TINY_OWLVIT = {
    "projection_dim": 512,  # as in the real one, so that what is shipped for it fits
    "vision_config": _OWL_TOWER
    | {"hidden_size": 32, "num_hidden_layers": 2, "image_size": 96, "patch_size": 8},
    "text_config": _OWL_TOWER | {"hidden_size": 512, "num_hidden_layers": 1, "vocab_size": 518},
}


def train_tokenizer():
    from tokenizers import Tokenizer, models, normalizers, processors, trainers

    tokenizer = Tokenizer(models.BPE(unk_token="<unk>"))
    tokenizer.normalizer = normalizers.Replace(" ", "▁")
    trainer = trainers.BpeTrainer(
        vocab_size=_VOCABULARY, special_tokens=["<pad>", "<eos>", "<unk>"], show_progress=False
    )
    tokenizer.train_from_iterator(bank("things"), trainer)
    tokenizer.post_processor = processors.TemplateProcessing(
        single="$A <eos>", special_tokens=[("<eos>", 1)]
    )
    return tokenizer


def write_model(folder, settings, seed=0):
    """Writes the files that open_clip publishes for a model."""
    import torch
    from safetensors.torch import save_file

    from lare_desktop.models.export.networks import build_open_clip

    folder.mkdir(parents=True)
    torch.manual_seed(seed)
    save_file(build_open_clip(settings).state_dict(), folder / WEIGHTS_FILE)
    (folder / CONFIG_FILE).write_text(json.dumps({"model_cfg": settings}))
    train_tokenizer().save(str(folder / TOKENIZER_FILE))
    return folder


def build_owlvit(settings, seed=0):
    """transformers' own OWL-ViT. Its heads start small, so that each box lies near its patch."""
    import torch
    from transformers import OwlViTConfig, OwlViTForObjectDetection

    torch.manual_seed(seed)
    model = OwlViTForObjectDetection(OwlViTConfig(**settings)).eval().requires_grad_(False)
    for name, weight in model.named_parameters():
        if "_head" in name:
            weight.normal_(std=weight.shape[-1] ** -0.5 / 2)
        elif "norm" in name or "bias" in name:  # or a mix-up among them would go unnoticed
            weight.add_(torch.randn_like(weight) / 20)
    return model


def write_detector(folder, model):
    """Writes the files that are published for OWL-ViT."""
    from safetensors.torch import save_file
    from tokenizers import Tokenizer, models, pre_tokenizers

    folder.mkdir(parents=True)
    save_file(model.state_dict(), folder / OWL_WEIGHTS)
    model.config.to_json_file(folder / OWL_CONFIG, use_diff=False)
    letters = sorted(pre_tokenizers.ByteLevel.alphabet())
    merges = [("t", "h"), ("th", "e</w>"), ("i", "n"), ("e", "r</w>")]
    tokens = [*letters, *(f"{it}</w>" for it in letters), *map("".join, merges)]
    ids = {it: id for id, it in enumerate([*tokens, "<|startoftext|>", "<|endoftext|>"])}
    Tokenizer(models.BPE(ids, merges)).model.save(str(folder))
    return folder
