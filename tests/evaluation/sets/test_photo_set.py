import json

import pytest

from lare_desktop.core.errors import UsageError
from lare_desktop.core.geometry import Box
from lare_desktop.evaluation.sets.annotations import Label
from lare_desktop.evaluation.sets.photo_set import load_set, load_sets, locate
from lare_desktop.evaluation.sets.tables import read_translations

CAPTIONS = [("A café, at night .", "a.jpg"), ('" Stop " on a sign', "a.jpg"), ("A dog", "b.jpg")]
FLICKR_FORMS = {
    "token": 'a.jpg#0\tA café, at night .\na.jpg#1\t" Stop " on a sign\n\nb.jpg#0\tA dog\n',
    "bars, one of them missing": (
        "image_name| comment_number| comment\na.jpg| 0| A café, at night .\n"
        'a.jpg| 1| " Stop " on a sign\nb.jpg| 4   A dog\n'
    ),
    "commas": 'image,caption\na.jpg,A café, at night .\na.jpg,""" Stop "" on a sign"\nb.jpg,A dog',
    "a title, semicolons and an empty row": (
        'Captions;\n"Caption";"Image Name"\nA café, at night .;a.jpg\n;\n'
        '""" Stop "" on a sign";a.jpg\nA dog;b.jpg\n'
    ),
    "lists and splits": (
        'raw,split,filename\n"[""A café, at night ."", ""\\"" Stop \\"" on a sign""]",test,a.jpg\n'
        '"[""A dog""]",test,b.jpg\n"[""A cat""]",train,c.jpg\n'
    ),
}


@pytest.fixture
def images(tmp_path, write_photos):
    return write_photos(tmp_path / "photos", ["a.jpg", "b.jpg", "c.jpg", "val/d.jpg"])


def named(captions):
    return [(text, photo.name) for text, photo in captions]


@pytest.mark.parametrize("form", FLICKR_FORMS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_flickr_forms_read_alike(tmp_path, images, form, encoding):
    file = tmp_path / "captions.txt"
    file.write_text(FLICKR_FORMS[form], encoding=encoding, newline="\r\n")
    photo_set = load_set(file, [images])
    assert named(photo_set.captions["caption"]) == CAPTIONS
    assert [photo.name for photo in photo_set.photos] == ["a.jpg", "b.jpg"]


def test_a_karpathy_split_names_only_its_own_photos(tmp_path, images):
    entries = [
        {"filepath": "val", "filename": "d.jpg", "split": "test", "sentences": [{"raw": "x \n y"}]},
        {"filename": "absent.jpg", "split": "train", "sentences": [{"raw": "z"}]},
    ]
    file = tmp_path / "dataset.json"
    file.write_text(json.dumps({"images": entries}))
    for folder in images, images / "val":
        assert load_set(file, [folder]).captions == {"caption": [("x y", images / "val/d.jpg")]}
    with pytest.raises(UsageError, match=r"no split 'val'.*test, train"):
        load_set(file, [images], "val")
    with pytest.raises(UsageError, match=r"1 of the 2 photos.*absent\.jpg"):
        load_set(file, [images], "all")


def test_a_split_saved_as_a_list(tmp_path, images):
    file = tmp_path / "test.json"
    entries = [{"image": "a.jpg", "caption": ["x", "y"]}, {"image": "b.jpg", "caption": "z"}]
    file.write_text(json.dumps(entries))
    captions = load_set(file, [images]).captions["caption"]
    assert named(captions) == [("x", "a.jpg"), ("y", "a.jpg"), ("z", "b.jpg")]


def test_a_set_folder_joins_its_files(tmp_path, images, write_photos, write_coco):
    write_photos(tmp_path / "images", ["a.jpg", "b.jpg", "unnamed.jpg"])
    write_coco(tmp_path / "instances.json", {"a.jpg": [("cup", [50, 20, 60, 40])], "b.jpg": []})
    write_coco(tmp_path / "captions.json", {"a.jpg": ["one", " "]})
    write_coco(tmp_path / "dense_captions.json", {"b.jpg": ["two"]})
    photo_set = load_set(tmp_path, [images])
    assert {photo.parent.name for photo in photo_set.photos} == {"images"}
    assert list(photo_set.photos.values()) == [[Label("cup", Box(0.5, 0.25, 1.0, 0.75))], []]
    assert named(photo_set.captions["caption"]) == [("one", "a.jpg")]
    assert named(photo_set.captions["dense"]) == [("two", "b.jpg")]


def test_a_sample_keeps_only_the_captions_of_its_photos(tmp_path, images, write_coco):
    file = write_coco(tmp_path / "c.json", {name: [name] for name in ("a.jpg", "b.jpg", "c.jpg")})
    whole = load_set(file, [images])
    part = whole.sample(2, seed=1)
    assert len(part.photos) == 2
    assert [photo for _, photo in part.captions["caption"]] == list(part.photos)
    assert part == whole.sample(2, seed=1)


def test_sets_with_one_file_name_stay_apart(tmp_path, images, write_coco):
    files = [write_coco(tmp_path / folder / "c.json", {"a.jpg": ["x"]}) for folder in "xy"]
    sets = load_sets([*files, files[0]], [images], "test")
    assert [photo_set.name for photo_set in sets] == list(map(str, files))


def test_names_never_lead_out_of_the_photo_folder(images):
    assert locate("../a.jpg", [images / "val"]) is None
    assert locate(str(images / "a.jpg"), [images / "val"]) is None
    assert locate("C:/elsewhere/d.jpg", [images / "val"]) == images / "val/d.jpg"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("x.json", "{", "not valid UTF-8 JSON"),
        ("x.json", "7", "not in COCO or Karpathy format"),
        ("x.json", '{"annotations": []}', "'images' is missing"),
        ("x.json", '{"images": [], "annotations": [{"image_id": 3}]}', "unknown image_id 3"),
        ("x.json", '{"images": [], "annotations": []}', "no caption and no labelled object"),
        ("x.txt", "", "has neither"),
        ("x.txt", "a.jpg#0\tfine\nnonsense\n", "Line 2"),
        ("x.csv", "image,caption\na.jpg,fine\nb.jpg\n", "Line 3.*caption is missing"),
        ("x.csv", 'image,caption\na.jpg,"unclosed\nb.jpg,swallowed\n', "Line 3"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, images, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(UsageError, match=cause):
        load_set(tmp_path / name, [images])


@pytest.mark.parametrize(
    ("label", "cause"),
    [
        (("cup", [float("nan"), 0, 1, 1]), "impossible bbox"),
        (("cup", [5, 5, -1, 1]), "impossible bbox"),
        ((" ", [0, 0, 1, 1]), "has no name"),
    ],
)
def test_a_label_that_would_skew_the_figures_is_refused(tmp_path, images, write_coco, label, cause):
    with pytest.raises(UsageError, match=cause):
        load_set(write_coco(tmp_path / "x.json", {"a.jpg": [label]}), [images])


def test_translations_as_people_type_them(tmp_path):
    file = tmp_path / "words.txt"
    file.write_text(
        '# pets\ndog, Hund;perro\t狗，犬\n\n"tea, hot",Würstchen,,\n', encoding="utf-16"
    )
    assert read_translations(file) == [
        ["dog", "Hund", "perro", "狗", "犬"],
        ["tea, hot", "Würstchen"],
    ]
    file.write_text("dog, Hund\ncat Katze\n")
    with pytest.raises(UsageError, match="Line 2"):
        read_translations(file)
