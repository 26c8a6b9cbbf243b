"""`lare eval` and `lare dense-set`, from the command line to the files that they write."""

import json
import shutil

import pytest
from typer.testing import CliRunner

from lare_desktop.api import Library
from lare_desktop.cli.main import app
from lare_desktop.evaluation import extra

MARKUP = "<script>cup</script> $x^{$"
NAMES = [f"{number}.jpg" for number in range(5)]


def lare(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


@pytest.fixture
def photo_set(tmp_path, write_photos, write_coco):
    folder = tmp_path / "set"
    write_photos(folder / "images", [*NAMES, "unnamed.jpg"])
    labels = {name: [(MARKUP, [40, 40, 5, 5])] for name in NAMES[:3]}
    write_coco(folder / "instances.json", {name: labels.get(name, []) for name in NAMES})
    write_coco(folder / "captions.json", {name: [f"{MARKUP} {name}"] for name in NAMES})
    write_coco(folder / "phrases.json", {NAMES[0]: [("a red cup", [40, 40, 5, 5])]})
    return folder


@pytest.fixture
def evaluate(tmp_path, photo_set, tiny_model):
    def run(*options):
        places = "--work", tmp_path / "work", "--out", tmp_path / "out"
        result = lare("eval", photo_set, "--model", tiny_model, *places, "--json", *options)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)["rows"]

    return run


def libraries(tmp_path):
    return [file.parent for file in (tmp_path / "work").rglob("library.sqlite")]


def test_every_measure_reaches_the_json_and_the_report(tmp_path, evaluate):
    (tmp_path / "words.txt").write_text("dog, dog\n")
    options = "--csls", "--regions", 2, "--translations", tmp_path / "words.txt"
    options += "--closer", "--no-detector", "--scenes", tmp_path / "words.txt"
    whole, regions = evaluate("--method", "global", "--method", "lare", *options)
    for row in whole, regions:
        assert row["photos"] == 5
        assert row["queries"]["Search by region"] == 2
        assert row["queries"]["Absent things and scenes"] == 21
        assert not row["detector"]
        assert None not in row["figures"].values()
        # Five photos all fit in a top five, whatever the model makes of them.
        for figure in "caption_r5", "caption_csls_r5", "translation_overlap", "phrase_r10":
            assert row["figures"][figure] == 100
    assert (whole["method"], regions["method"]) == ("global", "lare")
    assert json.loads((tmp_path / "out/results.json").read_bytes())["rows"] == [whole, regions]
    for folder in libraries(tmp_path):
        with Library(folder) as library:
            assert library.status().indexed == 5

    report = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert "<script" not in report
    assert "&lt;script&gt;cup" in report
    assert "://" not in report
    for part in "data:image/svg+xml", "data:image/jpeg;base64,/9j/", 'class="box"', "with CSLS":
        assert part in report


def test_a_second_run_repeats_only_what_has_changed(
    tmp_path, photo_set, evaluate, write_coco, monkeypatch
):
    first = evaluate("--method", "global")
    earlier_report = (tmp_path / "out/report.html").read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(Library, "__init__", lambda *_: pytest.fail("measured again"))
        assert evaluate("--method", "global") == first
    assert (tmp_path / "out/report-2.html").exists()
    assert (tmp_path / "out/report.html").read_bytes() == earlier_report

    (photo_set / "images/4.jpg").write_text("damaged")
    write_coco(
        photo_set / "captions.json", {"0.jpg": ["fine", "taken:2019-13"], "4.jpg": ["a", "b"]}
    )
    (row,) = evaluate("--method", "global", "--csls")
    assert list(row["failures"]) == [str(photo_set / "images/4.jpg")]
    assert row["figures"]["caption_r10"] == row["figures"]["caption_csls_r10"] == 25
    assert len(libraries(tmp_path)) == 1


def test_ablations_encode_again_except_for_tau(tmp_path, evaluate):
    ablations = "--ablate", "tau=-1,1", "--ablate", "crops=1"
    rows = evaluate("--method", "paper", "--objects-only", *ablations)
    assert [row["changes"] for row in rows] == [{}, {"tau": -1}, {"tau": 1}, {"crops": 1}]
    assert len({row["fingerprint"] for row in rows}) == 4
    assert "caption_r1" not in rows[0]["figures"]
    crops = []
    for folder in libraries(tmp_path):
        with Library(folder) as library:
            result = next(library.search("cup", matches_only=False))
            crops.append(len(library.photo(result.path).regions))
    assert len(crops) == 2
    assert min(crops) == 1 < max(crops)
    assert "by tau" in (tmp_path / "out/report.html").read_text(encoding="utf-8")


def test_a_dense_set_is_evaluated_beside_another_set(tmp_path, photo_set, tiny_model, monkeypatch):
    monkeypatch.chdir(tmp_path)
    labels = "--labels", photo_set / "instances.json"
    built = lare("dense-set", photo_set / "images", "dense", *labels, "--top", 40)
    assert "Top 40% by object count 2 2" in " ".join(built.stdout.split())
    shutil.copy(photo_set / "captions.json", "alone.json")
    options = "--images", photo_set / "images", "--model", tiny_model, "--method", "global"
    printed = lare("eval", "dense", "alone.json", *options).stdout
    assert "dense. Captions (dense): 2 queries over 2 photos" in printed
    assert "alone.json. Captions: 5 queries over 5 photos" in printed
    assert "Recall@1 on every set" in printed


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--method", "best"], "method best"),
        (["--model", "huge"], "no model called"),
        (["--device", "tpu"], "device tpu"),
        (["--ablate", "colour=1"], "Settings: "),
        (["--ablate", "crops=1.5"], "whole numbers"),
        (["--ablate", "crops=-1"], "negative"),
        (["--ablate", "tau=nan"], "takes numbers"),
        (["--ablate", "crop_choice=best"], "random, grid"),
        (["--ablate", "crops=1", "--method", "global"], "nothing to ablate"),
        (["--objects-only", "--limit", 2], "nothing to measure"),
    ],
)
def test_a_wrong_request_is_refused_before_any_work(tmp_path, photo_set, options, cause):
    result = lare("eval", photo_set, "--out", tmp_path / "out", *options)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert not (tmp_path / "out").exists()


def test_a_missing_extra_is_named(photo_set, monkeypatch):
    monkeypatch.setattr(extra, "find_spec", lambda _: None)
    result = lare("eval", photo_set)
    assert result.exit_code == 1
    assert ".[eval]" in result.stderr
