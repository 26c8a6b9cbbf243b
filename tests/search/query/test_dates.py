from datetime import datetime

import pytest

from lare_desktop.core.errors import UsageError
from lare_desktop.search.query.dates.periods import spans

JUNE = ("2019-06-01", "2019-07-01")
ONE_DAY = ("2019-06-21", "2019-06-22")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2019", ("2019-01-01", "2020-01-01")),
        ("1990s", ("1990-01-01", "2000-01-01")),
        ("2019-12", ("2019-12-01", "2020-01-01")),
        ("2020-02-29", ("2020-02-29", "2020-03-01")),
        ("5/5/2019", ("2019-05-05", "2019-05-06")),
        *((text, JUNE) for text in ["2019-06", "2019/6", "06/2019", "June 2019", "2019 jun"]),
        *((text, ONE_DAY) for text in ["2019/06/21", "20190621", "21.06.2019", "6/21/2019"]),
        *((text, ONE_DAY) for text in ["21st June 2019", "June 21, 2019", "2019年6月21日"]),
        ("2019-06..2019-08", ("2019-06-01", "2019-09-01")),
        ("June..August 2019", ("2019-06-01", "2019-09-01")),
        ("November..February 2020", ("2019-11-01", "2020-03-01")),
        ("2019-2021", ("2019-01-01", "2022-01-01")),
        ("2019..", ("2019-01-01", None)),
        ("..2019", (None, "2020-01-01")),
    ],
)
def test_periods(text, expected):
    assert spans(text) == [tuple(day and datetime.fromisoformat(day) for day in expected)]


@pytest.mark.parametrize("unit", ["week", "month", "year"])
def test_periods_before_now(unit):
    ((start, end),) = spans(f"last {unit}")
    assert start < end == spans(f"This {unit}")[0][0] <= datetime.now()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01/02/2019", "ambiguous.*2019-01-02 or 2019-02-01"),
        ("1/2/19", "ambiguous.*four digits"),
        ("June 2", "ambiguous.*year"),
        ("June..", "ambiguous.*year"),
        ("2019-13", "impossible.*no month 13"),
        ("2019-02-29", "impossible.*February 2019 has 28 days"),
        ("31/31/2019", "impossible.*no month 31"),
        ("0000", "impossible.*year"),
        ("9999", "impossible.*year"),
        ("2020..2019", "ends before it starts"),
        ("..", "needs a start or an end"),
        ("soon", "not a date"),
        ("9" * 5000, "not a date"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_date_names_its_cause(text, cause):
    with pytest.raises(UsageError, match=cause):
        spans(text)
