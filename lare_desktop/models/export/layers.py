"""One transformer layer for every supported tower, built from open_clip's own modules."""

from typing import Any

from torch import Tensor, nn


class Layer(nn.Module):
    """A pre-norm block that, unlike the originals, hands back its attention weights."""

    def __init__(self, block: Any) -> None:
        super().__init__()
        attention = block.attn
        self.heads: int = attention.num_heads
        if hasattr(block, "norm1"):  # timm's layout
            self.norm1, self.norm2 = block.norm1, block.norm2
            self.qkv, self.out = attention.qkv, attention.proj
            self.mlp = nn.Sequential(block.mlp.fc1, block.mlp.act, block.mlp.fc2)
        else:
            self.norm1, self.norm2 = block.ln_1, block.ln_2
            self.qkv = linear(attention.in_proj_weight, attention.in_proj_bias)
            self.out = attention.out_proj
            self.mlp = block.mlp
        self.width: int = self.out.in_features
        self.head_width = self.width // self.heads

    def split(self, tokens: Tensor) -> tuple[Tensor, ...]:
        """Queries, keys and values, each batch x heads x tokens x head width."""
        parts: list[Tensor] = self.qkv(self.norm1(tokens)).split(self.width, dim=-1)
        shape = (tokens.shape[0], -1, self.heads, self.head_width)
        return tuple(part.reshape(shape).transpose(1, 2) for part in parts)

    def weights(self, queries: Tensor, keys: Tensor, mask: Tensor | None) -> Tensor:
        logits = queries @ keys.transpose(2, 3) * self.head_width**-0.5
        weights: Tensor = (logits if mask is None else logits + mask).softmax(dim=-1)
        return weights

    def mix(self, weights: Tensor, values: Tensor) -> Tensor:
        mixed: Tensor = self.out((weights @ values).transpose(1, 2).flatten(2))
        return mixed

    def feed_forward(self, tokens: Tensor) -> Tensor:
        result: Tensor = tokens + self.mlp(self.norm2(tokens))
        return result

    def forward(self, tokens: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        queries, keys, values = self.split(tokens)
        weights = self.weights(queries, keys, mask)
        return self.feed_forward(tokens + self.mix(weights, values)), weights


def linear(weight: Tensor, bias: Tensor | None = None) -> nn.Linear:
    module = nn.Linear(weight.shape[1], weight.shape[0], bias=bias is not None, device="meta")
    module.weight = nn.Parameter(weight.detach(), requires_grad=False)
    if bias is not None:
        module.bias = nn.Parameter(bias.detach(), requires_grad=False)
    return module
