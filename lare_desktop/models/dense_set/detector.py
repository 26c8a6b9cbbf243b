"""An object detector, for building a Dense-Set from photos that have no labels."""

from pathlib import Path

from lare_desktop.core.arrays import Pixels
from lare_desktop.core.geometry import Box
from lare_desktop.models.dense_set import pretrained

DEFAULT_DETECTOR = "facebook/detr-resnet-50"
DETECTOR_SIDE = 800  # the short side that DETR works at
_UNUSED_CLASS = "N/A"  # DETR's name for the gaps in its list of classes


class Detector:
    def __init__(self, folder: Path, device: str) -> None:
        self._model, self._processor = pretrained.load(
            folder, "AutoModelForObjectDetection", device
        )

    def detect(self, pixels: Pixels, confidence: float) -> list[tuple[str, Box]]:
        """The class and box of every object found with more than that confidence."""
        import torch

        inputs = self._processor(
            images=pixels.copy(), input_data_format="channels_last", return_tensors="pt"
        )
        with torch.inference_mode():
            outputs = self._model(**inputs.to(self._model.device))
        (found,) = self._processor.post_process_object_detection(outputs, threshold=confidence)
        names = [self._model.config.id2label[label] for label in found["labels"].tolist()]
        boxes = [Box(*corners) for corners in found["boxes"].clamp(0, 1).tolist()]
        return [pair for pair in zip(names, boxes, strict=True) if pair[0] != _UNUSED_CLASS]
