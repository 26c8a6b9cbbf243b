import shutil
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lare_desktop.core.geometry import Box
from lare_desktop.core.words import Word, packed
from lare_desktop.store import database, findings, salvage, text
from lare_desktop.store.text import boxes_of, find_text, text_of
from tests.store.generated import fill


def write(db, picture, page):
    """Each word is a tenth of the picture wide, and each line a tenth high."""
    lines = [
        [Word(it, Box(x / 10, y / 10, (x + 1) / 10, (y + 1) / 10)) for x, it in enumerate(line)]
        for y, line in enumerate(map(str.split, page.splitlines()))
    ]
    with database.transaction(db):
        findings.write_finding(db, text.ANALYSER, text.VERSION, picture, packed(lines))


def filtered(db, words):
    sql, bindings, _ = text.holds_text(words)
    return set(database.column(db, f"SELECT picture_id FROM files WHERE {sql}", *bindings))


@pytest.fixture
def db(db):
    fill(db, range(1, 4))
    return db


EXACTLY, NEARLY, NOT = True, False, None


@pytest.mark.parametrize(
    ("read", "typed", "found"),
    [
        ("CAFÉ Straße", "strasse cafe", EXACTLY),
        ("ＪＲ creme", "jr Crème", EXACTLY),
        ("Free Wi-Fi", "wifi", EXACTLY),
        ("Free WiFi", "wi-fi", EXACTLY),
        ("TOTAL:12.50 GATE23", "total 12,50 gate", EXACTLY),
        ("l'eau", "eau", EXACTLY),
        ("東 京 都 庁", "京", EXACTLY),
        ("東 京 都 庁", "東京", EXACTLY),
        ("出 口 は こ ち ら", "こちら 出口", EXACTLY),
        ("東 京 都 庁", "京東", NOT),
        ("北 京 欣 迎 你", "北京欢迎你", NEARLY),
        ("比 京 欢 迎 你", "北京欢迎你", NEARLY),
        ("京 欢 迎 你", "北京欢迎你", NEARLY),
        ("RECEIPT", "reseipt", NEARLY),
        ("RECE1PT", "receipt", NEARLY),
        ("RECEPT", "receipt", NEARLY),
        ("RECEIPTT", "receipt", NEARLY),
        ("EX1T", "exit", NEARLY),
        ("SA1E", "sale", NEARLY),
        ("SA LE", "sale", NEARLY),
        ("Soups", "soup", NEARLY),
        ("RESEIBT", "receipt", NOT),
        ("dig", "dog", NOT),
        ("lake", "cake", NOT),
        ("hair", "chair", NOT),
        ("20190622", "20190621", NOT),
        ("BIGSALETODAY", "sale", NEARLY),
        ("NOSMOKING", "no smoking", NEARLY),
        ("GOUP", "go up", NEARLY),
        ("LOCATION", "cat", NOT),
        ("PARKING", "king", NOT),
        ("boarding pass", "boarding card", NOT),
        ("this or that", "OR", EXACTLY),
        ("words", '* " -', NOT),
    ],
)
def test_which_words_match(db, read, typed, found):
    write(db, 1, read)
    write(db, 2, "something else")
    assert find_text(db, typed) == ({} if found is NOT else {1: found})
    assert filtered(db, typed) == set(find_text(db, typed))
    assert found is NOT or boxes_of(db, 1, typed)


def test_a_phrase_is_words_that_follow_each_other(db):
    for picture, page in enumerate(["Boarding\npass", "BOARDLNG PASS", "pass for boarding"], 1):
        write(db, picture, page)
    assert find_text(db, "boarding pass") == {1: True, 2: False, 3: True}
    assert find_text(db, "boarding pass", phrase=True) == {1: True, 2: False}
    write(db, 2, "pass for BOARDLNG")
    write(db, 3, "BOARDINGPASS")
    assert find_text(db, "boarding pass", phrase=True) == {1: True, 3: False}


def test_neighbours_share_a_box_and_the_best_is_first(db):
    write(db, 1, "platfonm for\n4 trains from PLATFORM 4\n東 京 都 庁")
    phrase, number, misread = boxes_of(db, 1, "platform 4")
    assert phrase == Box(0.3, 0.1, 0.5, 0.2)
    assert (number, misread) == (Box(0, 0.1, 0.1, 0.2), Box(0, 0, 0.1, 0.1))
    assert boxes_of(db, 1, "京都") == (Box(0.1, 0.2, 0.3, 0.3),)
    assert boxes_of(db, 1, "bus") == boxes_of(db, 2, "platform") == ()
    assert text_of(db, 1) == "platfonm for\n4 trains from PLATFORM 4\n東京都庁"
    assert text_of(db, 2) is None


def test_neighbours_on_signs_far_apart_keep_their_own_boxes(db):
    write(db, 1, "the shop is round the back and open" + "\n" * 9 + "today")
    assert set(boxes_of(db, 1, "open today")) == {Box(0.7, 0, 0.8, 0.1), Box(0, 0.9, 0.1, 1)}


def test_a_whole_page_may_be_typed(db):
    page = " ".join(f"word{number}" for number in range(5000))
    write(db, 1, page)
    assert find_text(db, page) == find_text(db, page, phrase=True) == {1: True}
    assert find_text(db, "a" * 50_000) == find_text(db, "字" * 50_000) == {}


SYNTAX = [
    '"',
    "'",
    "*",
    "^",
    ":",
    "(",
    "{keys}",
    "NEAR(",
    " AND ",
    " NOT ",
    " ",
    "~",
    "+",
    "_",
    "\0",
]
ANY_TEXT = st.lists(st.sampled_from(SYNTAX) | st.text(max_size=6), max_size=8).map("".join)


@settings(
    derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(read=ANY_TEXT, typed=ANY_TEXT, phrase=st.booleans())
def test_any_text_stays_text(db, read, typed, phrase):
    write(db, 1, f"{read} zebra")
    write(db, 2, "giraffe")
    assert find_text(db, f"{read} zebra", phrase=phrase) == {1: True}
    assert 2 not in find_text(db, f"{typed} \udcff zebra {typed}", phrase=phrase)
    assert filtered(db, typed) == set(find_text(db, typed))
    assert all(boxes_of(db, picture, typed) for picture in find_text(db, typed))


@pytest.mark.parametrize("upgraded", [False, True])
@pytest.mark.parametrize(
    "deletion", ["DELETE FROM findings", "DELETE FROM files; DELETE FROM pictures", None]
)
def test_words_that_are_deleted_or_replaced_leave_no_byte(tmp_path, deletion, upgraded):
    file = tmp_path / database.FILE_NAME
    if upgraded:
        shutil.copy(Path(__file__).with_name("format-1.sqlite"), file)
    with closing(database.connect(tmp_path)) as db:
        db.pragma("secure_delete", True)
        fill(db, [1000])
        write(db, 1, "Xylophonist")
        assert find_text(db, "xylophonist") == {1: True}
        if deletion:
            db.execute(f"DELETE FROM vectors; {deletion}")
        else:
            write(db, 1, "")
        assert find_text(db, "xylophonist") == {}
        database.check_integrity(db, tmp_path)
    assert b"phonist" not in file.read_bytes()


def test_salvage_brings_back_the_words_that_are_not_garbled(db, library, tmp_path):
    write(db, 1, "lighthouse keeper")
    write(db, 2, "lighthouse")
    db.execute("UPDATE findings SET data = x'5b5b5bff' WHERE picture_id = 2")
    salvage.salvage(library, tmp_path / "new")
    with closing(database.connect(tmp_path / "new")) as new:
        assert find_text(new, "lighthouse") == {1: True}
