import json
import shutil
import socket
from pathlib import Path

import pytest

from lare_desktop.core.errors import LareError, ModelError, UsageError
from lare_desktop.evaluation import extra
from lare_desktop.evaluation.dense_set import builder
from lare_desktop.evaluation.dense_set.builder import DenseSetBuilder, Sources
from lare_desktop.evaluation.dense_set.rules import Rules
from lare_desktop.evaluation.sets.photo_set import load_set
from lare_desktop.evaluation.workspace import Workspace

CUP, TABLE = ("cup", [10, 8, 10, 8]), ("table", [0, 0, 100, 40])
LABELS = {"a.jpg": [CUP, TABLE], "trip/b.jpg": [CUP, CUP, ("fork", [5, 5, 4, 4])], "c.jpg": [TABLE]}
LAYERS = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}


@pytest.fixture(scope="module")
def tiny_blip2(tmp_path_factory):
    import torch
    import transformers as hf
    from tokenizers.pre_tokenizers import ByteLevel

    torch.manual_seed(0)
    vocabulary = {token: n for n, token in enumerate(["</s>", *sorted(ByteLevel.alphabet())])}
    special = dict.fromkeys(["bos_token", "eos_token", "unk_token", "pad_token"], "</s>")
    tokenizer = hf.GPT2Tokenizer(vocabulary, [], **special)
    images = hf.BlipImageProcessor(size={"height": 32, "width": 32})
    processor = hf.Blip2Processor(images, tokenizer, num_query_tokens=2)
    ids = dict.fromkeys(["bos_token_id", "eos_token_id", "pad_token_id"], 0)
    config = hf.Blip2Config(
        vision_config=hf.Blip2VisionConfig(
            **LAYERS, intermediate_size=16, image_size=32, patch_size=16, initializer_range=0.2
        ),
        qformer_config=hf.Blip2QFormerConfig(**LAYERS, intermediate_size=16),
        text_config=hf.OPTConfig(
            **LAYERS, **ids, ffn_dim=16, word_embed_proj_dim=16, vocab_size=len(tokenizer)
        ),
        num_query_tokens=2,
        image_token_index=tokenizer.convert_tokens_to_ids("<image>"),
    )
    folder = tmp_path_factory.mktemp("blip2")
    hf.Blip2ForConditionalGeneration(config).save_pretrained(folder)
    processor.save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def tiny_detr(tmp_path_factory):
    """Has one query, which finds a small kite in the middle of any photo."""
    import torch
    import transformers as hf

    backbone = hf.ResNetConfig(
        embedding_size=4, hidden_sizes=[4], depths=[1], out_features=["stage1"]
    )
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 8}
    config = hf.DetrConfig(
        backbone_config=backbone,
        d_model=8,
        num_queries=1,
        id2label={0: "N/A", 1: "kite"},
        **{f"{part}_{name}": x for part in ("encoder", "decoder") for name, x in sizes.items()},
    )
    model = hf.DetrForObjectDetection(config)
    with torch.no_grad():
        for layer, outputs in (
            (model.class_labels_classifier, torch.tensor([0.03, 0.94, 0.03]).log()),
            (model.bbox_predictor.layers[-1], torch.tensor([0.5, 0.5, 0.2, 0.1]).logit()),
        ):
            layer.weight.zero_()
            layer.bias.copy_(outputs)
    folder = tmp_path_factory.mktemp("detr")
    model.save_pretrained(folder)
    hf.DetrImageProcessor(size={"shortest_edge": 32, "longest_edge": 64}).save_pretrained(folder)
    return folder


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: pytest.fail("went online"))


@pytest.fixture
def photos(tmp_path, write_photos):
    return write_photos(tmp_path / "photos", LABELS)


@pytest.fixture
def labels(tmp_path, write_coco):
    return write_coco(tmp_path / "labels.json", LABELS | {"elsewhere.jpg": [CUP]})


@pytest.fixture
def build(tmp_path, photos):
    def run(out="set", **sources):
        work = Workspace(tmp_path / "work")
        builder = DenseSetBuilder(photos, Sources(**sources), Rules(100), work, lambda *_: None)
        return builder.build(tmp_path / out, print)

    return run


def test_labels_make_a_set_that_the_evaluation_reads(tmp_path, build, labels):
    outcome = build(labels=labels)
    assert [stage[1:] for stage in outcome.stages] == [(3, 6), (3, 6), (3, 4), (2, 2), (2, 2)]
    built = load_set(tmp_path / "set")
    first, second = tmp_path / "set/images/a.jpg", tmp_path / "set/images/trip/b.jpg"
    assert built.captions["dense"] == [
        ("a photo of a cup in a scene with a table", first),
        ("a photo of a fork in a scene with a cup", second),
    ]
    assert [label.name for label in built.photos[second]] == ["cup", "cup", "fork"]
    assert built.photos[first][0].box == pytest.approx((0.1, 0.1, 0.2, 0.2))


def test_blip2_continues_a_prompt_that_names_the_object(tmp_path, build, labels, tiny_blip2):
    build(labels=labels, captioner=str(tiny_blip2))
    captions = [text for text, _ in load_set(tmp_path / "set").captions["dense"]]
    for caption, prompt in zip(captions, ["a photo of a cup", "a photo of a fork"], strict=True):
        assert caption.startswith(prompt)
        assert len(caption) > len(prompt)
        assert "in a scene" not in caption


def test_detection_passes_over_junk_and_resumes(tmp_path, photos, build, tiny_detr, monkeypatch):
    (photos / "broken.jpg").write_text("not a photo")
    (photos / "@eaDir").mkdir()
    shutil.copy(photos / "a.jpg", photos / "@eaDir/a.jpg")
    outcome = build(detector=str(tiny_detr))
    assert list(outcome.failures) == ["broken.jpg"]
    instances = json.loads((tmp_path / "set/instances.json").read_bytes())
    assert [entry["bbox"] for entry in instances["annotations"]] == [[40, 36, 20, 8]] * 3
    assert instances["categories"] == [{"id": 1, "name": "kite"}]

    assert build("doubtful", detector=str(tiny_detr), confidence=0.95).captions == 0
    assert not (tmp_path / "doubtful").exists()

    monkeypatch.setattr(builder, "Detector", lambda *_: pytest.fail("detected again"))
    assert build("again", detector=str(tiny_detr)) == outcome


def test_missing_weights_are_never_made_up(tmp_path, build, tiny_detr):
    from safetensors.torch import load_file, save_file

    file = shutil.copytree(tiny_detr, tmp_path / "model") / "model.safetensors"
    weights = {name: x.clone() for name, x in load_file(file).items() if "bbox" not in name}
    save_file(weights, file)
    with pytest.raises(ModelError, match=r"lacks \d+ of its weights"):
        build(detector=str(file.parent))
    file.unlink()
    with pytest.raises(ModelError, match="Cannot load"):
        build(detector=str(file.parent))


def test_a_folder_in_use_is_left_alone(tmp_path, build, labels):
    (tmp_path / "set").mkdir()
    (tmp_path / "set/instances.json").write_text("mine")
    with pytest.raises(UsageError, match="already exists"):
        build(labels=labels)
    assert (tmp_path / "set/instances.json").read_text() == "mine"


def test_photos_are_copied_where_links_are_not_allowed(
    tmp_path, photos, build, labels, monkeypatch
):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "symlink_to", refuse)
    build(labels=labels)
    assert (tmp_path / "set/images/a.jpg").read_bytes() == (photos / "a.jpg").read_bytes()


def test_only_models_need_the_extra(build, labels, monkeypatch):
    monkeypatch.setattr(extra, "find_spec", lambda _: None)
    with pytest.raises(LareError, match=r"pip install '\.\[eval\]"):
        build()
    assert build(labels=labels).captions == 2
