from datetime import date

import pytest

from fmsf_site.core.spreadsheets.dates import Span, read_spans
from fmsf_site.core.spreadsheets.import_choices import Reading

MAY_1, MAY_2 = date(2027, 5, 1), date(2027, 5, 2)


def read(*rows, **choices):
    reading = Reading(choices)
    cells = {number: (*row, "")[:2] for number, row in enumerate(rows, 2)}
    return read_spans(cells, reading), reading.questions


@pytest.mark.parametrize(
    "cell",
    [
        "2027-05-01",
        "2027/5/1",
        "2027\u201305\u201301",
        "20270501",
        "2027-05-01 00:00:00",
        "2027-05-01T23:30:00-07:00",
        "46508",
        "1 May 2027",
        "01-MAY-27",
        "May 1st, 2027",
        "Saturday, May 1, 2027 10:00 AM",
        "Sat. the 1st of May 2027",
        "Sat 1/5/2027",
        "Sat 5/1/27",
    ],
)
def test_a_day_is_read_however_it_is_spelt(cell):
    assert read([cell]) == ({2: Span(MAY_1, None)}, [])


@pytest.mark.parametrize(
    "cell",
    ["May 1-2, 2027", "1 & 2 May 2027", "May 1 \u2013 May 2, 2027", "2027-05-01 to 2027-05-02"],
)
def test_one_cell_may_hold_a_range(cell):
    assert read([cell]) == ({2: Span(MAY_1, MAY_2)}, [])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ([""], "no first day"),
        (["TBD"], "is not a date"),
        (["May 1"], "is not a date"),
        (["May 2027"], "is not a date"),
        (["5/1"], "is not a date"),
        (["2027-02-30"], "is not a date"),
        (["May " + "9" * 90 + " 1"], "is not a date"),
        (["0227-05-01"], "looks mistyped"),
        (["Sunday 1 May 2027"], "that day is a Saturday"),
        (["2027-05-02", "2027-05-01"], "comes before the first"),
    ],
)
def test_nothing_is_guessed(row, cause):
    assert cause in read(row)[0][2].detail


@pytest.mark.parametrize("rows", [["01/05/2027", "13/05/2027"], ["5.1.27", "5.13.27"]])
def test_one_clear_row_settles_the_order_for_all(rows):
    spans, questions = read(*([cell] for cell in rows))
    assert (spans[2].first, questions) == (MAY_1, [])


def test_with_no_clear_row_the_order_is_asked_for():
    rows = [["05/05/2027"], ["01/05/2027", "02/05/2027"], ["03/06/2027"]]
    [question] = read(*rows)[1]
    assert "Row 3: 01/05/2027 to 02/05/2027 can be read two ways, as can row 4" in question.question
    assert read(*rows, dates="day-first")[0][3] == Span(MAY_1, MAY_2)
    assert read(*rows, dates="month-first")[0][3].first == date(2027, 1, 5)
    assert read(rows[0])[1] == []


def test_rows_in_both_orders_are_a_fault():
    spans, _ = read(["13/05/2027"], ["14/05/2027"], ["05/15/2027"])
    assert "only with the month first, but row 2 has the day first" in spans[4].detail
    spans, _ = read(["13/05/2027"], dates="month-first")
    assert "only with the day first" in spans[2].detail
