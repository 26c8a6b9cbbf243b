import json

import numpy as np
import pytest
from PIL import Image


@pytest.fixture
def write_photos():
    """Writes a different 100 x 80 photo under each name."""

    def write(folder, names):
        for number, name in enumerate(names):
            blocks = np.random.default_rng(number).integers(0, 256, (4, 5, 3), np.uint8)
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            Image.fromarray(blocks).resize((100, 80), Image.Resampling.NEAREST).save(folder / name)
        return folder

    return write


@pytest.fixture
def write_coco():
    """Writes {photo: [caption, or (class, bbox), or (class, bbox, iscrowd)]} in COCO format."""

    def write(file, photos):
        images, annotations, classes = [], [], {}
        for number, (name, entries) in enumerate(photos.items()):
            images.append({"id": number, "file_name": name, "width": 100, "height": 80})
            for entry in entries:
                if isinstance(entry, str):
                    fields = {"caption": entry}
                else:
                    kind, bbox, *crowd = entry
                    class_id = classes.setdefault(kind, len(classes))
                    fields = {"category_id": class_id, "bbox": bbox, "iscrowd": sum(crowd)}
                annotations.append({"id": len(annotations), "image_id": number, **fields})
        categories = [{"id": number, "name": name} for name, number in classes.items()]
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(
            json.dumps({"images": images, "annotations": annotations, "categories": categories})
        )
        return file

    return write
