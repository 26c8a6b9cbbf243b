"""BLIP-2, which completes a prompt about a photo into a caption."""

from pathlib import Path

from lare_desktop.core.arrays import Pixels
from lare_desktop.models.dense_set import pretrained

DEFAULT_CAPTIONER = "Salesforce/blip2-opt-2.7b"
CAPTIONER_SIDE = 364  # the largest input of any BLIP-2 release
_MOST_NEW_TOKENS = 30


class Captioner:
    def __init__(self, folder: Path, device: str) -> None:
        self._model, self._processor = pretrained.load(
            folder, "Blip2ForConditionalGeneration", device, half=device != "cpu"
        )
        # Older saves leave this out, and the model then writes without seeing the photo.
        self._processor.num_query_tokens = self._model.config.num_query_tokens

    def caption(self, pixels: Pixels, prompt: str) -> str:
        """The prompt and its continuation. Greedy, so that a set can be built again."""
        import torch

        inputs = self._processor(
            images=pixels.copy(),
            text=prompt,
            input_data_format="channels_last",
            return_tensors="pt",
        ).to(self._model.device, self._model.dtype)
        with torch.inference_mode():
            (tokens,) = self._model.generate(
                **inputs, max_new_tokens=_MOST_NEW_TOKENS, do_sample=False
            )
        # OPT repeats the prompt before its own words. T5 gives its own words alone.
        if self._model.config.use_decoder_only_language_model:
            text = self._processor.decode(tokens, skip_special_tokens=True)
        else:
            text = f"{prompt} {self._processor.decode(tokens, skip_special_tokens=True)}"
        return " ".join(text.strip().partition("\n")[0].split())
