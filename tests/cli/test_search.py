import json
import os

import pytest
from typer.testing import CliRunner

from lare_desktop.cli.main import app
from lare_desktop.store import search_cache


@pytest.fixture
def lare(tiny_model, sample_photos, tmp_path):
    def run(*arguments, status=0):
        everything = ["--library", tmp_path / "library", *arguments]
        result = CliRunner().invoke(app, list(map(str, everything)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    run("index", sample_photos, "--model", tiny_model)
    return run


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_batch_answers_each_line_as_it_would_alone(lare, tmp_path):
    (tmp_path / "queries.txt").write_text("café\r\n\r\n-cat name:coffee\r\n", encoding="utf-16")
    batch = answers(lare("search", "--batch", tmp_path / "queries.txt", "--all", "--json"))
    assert [it["query"] for it in batch] == ["café", "", "-cat name:coffee"]
    assert batch[0] == answers(lare("search", "café", "--all", "--json"))[0]
    assert batch[2] == answers(lare("search", "--all", "--json", "--", "-cat name:coffee"))[0]
    first = batch[0]["results"][0]
    assert first.keys() >= {"path", "score", "match", "box", "scene", "online", "files"}
    assert 0 <= first["box"][0] < first["box"][2] <= 1


def test_pages_and_paths(lare, sample_photos):
    def paths(*options):
        return lare("search", "cat", "--all", "--paths", "-0", *options).stdout_bytes.split(b"\0")[
            :-1
        ]

    everything = paths("--limit", 0)
    assert sorted(everything) == sorted(map(os.fsencode, sample_photos.resolve().iterdir()))
    assert paths("--limit", 3) + paths("--offset", 3) == everything


@pytest.mark.parametrize(
    ("method", "crops"), [("lare", 3), ("paper", 5), ("global", 0), ("thorough", 12)]
)
def test_every_method_finds_a_photo_by_itself(lare, sample_photos, method, crops):
    lare("index", "--method", method)
    photo = sample_photos / "rocket.jpg"
    best = answers(lare("search", "--like", photo, "--all", "--json"))[0]["results"][0]
    assert best["path"] == str(photo.resolve())
    assert (best["box"] is None) == (method == "global")
    assert len(answers(lare("show", photo, "--json"))[0]["regions"]) == crops


def test_an_offline_photo_can_be_the_example(lare, sample_photos):
    photo = sample_photos.resolve() / "rocket.jpg"
    sample_photos.rename(sample_photos.with_name("unplugged"))
    lare("index")
    best = answers(lare("search", "--like", photo, "--all", "--json"))[0]["results"][0]
    assert (best["path"], best["online"]) == (str(photo), False)


def test_wrong_usage_names_its_cause(lare, sample_photos):
    like = "--like", sample_photos / "cat.jpg"
    for arguments, cause in (
        (["taken:2019-13"], "2019-13"),
        (["--box", "0,0,1,1"], "--like"),
        ([*like, "--box", "10,10,200,200"], "fractions"),
        (["cat", "--json", "--paths"], "one of"),
    ):
        assert cause in lare("search", *arguments, status=2).stderr


def test_people_are_told_when_a_filter_leaves_nothing(lare):
    assert "No photo passes" in lare("search", "cat taken:1850").stderr
    assert "cat.jpg" in lare("search", "name:cat").stdout


def test_the_benchmark_measures_a_generated_library(lare, sample_photos, tmp_path):
    size = search_cache.SMALLEST_CACHED + 500
    options = "--photos", size, "--runs", 2, "--work", tmp_path / "work", "--json"
    (figures,) = answers(lare("bench", sample_photos, *options))
    assert figures["indexing"]["full"]["photos_per_s"] > 0
    assert figures["search"].keys() >= {"words", "filtered", "by_date", "next_page", "by_region"}
    assert figures["agreement"]["top_50_percent"] >= 97
    assert answers(lare("status", "--json"))[0]["files"] == 10


def test_calibrating_writes_a_file_that_can_be_shipped(lare, tiny_model, sample_photos, tmp_path):
    from lare_desktop.method.calibration import Calibration

    command = "models", "calibrate", tiny_model, sample_photos, "--out", tmp_path
    assert "at least 20" in lare(*command, status=2).stderr
    for photo in list(sample_photos.iterdir()):
        photo.with_stem(f"{photo.stem}-again").write_bytes(photo.read_bytes())
    lare(*command)
    (file,) = tmp_path.glob(f"{tiny_model}-*.npz")
    tail = Calibration.from_bytes(file.read_bytes()).tails["gated name"]
    assert tail.sure > tail.median


def test_the_reading_of_plain_words_is_shown(lare):
    (answer,) = answers(lare("search", "umbrella without people in july 2019", "--json"))
    assert (answer["understood"], answer["results"]) == ("umbrella -people taken:2019-07", [])
    told = lare("search", "photos of \x1b[2Jcats without dogs", "--all")
    assert told.stderr.startswith("Understood as: \\x1b[2Jcats -dogs ")
    assert told.stdout.split()[2] == "Why"
    assert "looks" in told.stdout
    assert "Understood" not in lare("search", 'cats "without dogs"').stderr
    assert "Videos are not indexed" in lare("search", "videos of dogs").stderr
