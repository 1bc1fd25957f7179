import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.web.instructor.spreadsheet import lines
from tests.web.instructor.people import RIGHT, answer, exported


def test_arabic_and_japanese_titles_follow_a_byte_order_mark(instructor, new_student):
    answer(new_student("ليلى"), RIGHT, lang="ar")
    answer(new_student("愛子"), RIGHT, lang="ja")
    for name in ("answers", "students", "questions"):
        response = instructor.get(f"/ar/instructor/export/{name}.csv")
        assert response.content.startswith(b"\xef\xbb\xbf")
        assert response.headers["content-disposition"].startswith("attachment")
    rows = [(row["Name"], row["Lecture"]) for row in exported(instructor, "answers")]
    assert rows == [("ليلى", "التكميم"), ("愛子", "量子化")]


def test_a_name_stays_text_and_a_number_stays_a_number(instructor, new_student):
    answer(new_student("=1+1"), "-0.97", "update")
    [row] = exported(instructor, "answers")
    assert (row["Name"], row["As a number"], row["Right answer"]) == ("'=1+1", "-0.97", "1")
    assert exported(instructor, "students")[0]["Name"] == "'=1+1"


def test_every_answer_of_a_large_class_is_exported_once(instructor, new_student):
    for number in range(23):
        answer(new_student(f"Student {number}"), str(number), "update")
    assert [float(row["As a number"]) for row in exported(instructor, "answers")] == [*range(23)]


@pytest.mark.parametrize(
    ("cell", "written"),
    [
        ("@SUM(A1)", "'@SUM(A1)"),
        ("＝1+1", "'＝1+1"),
        (" +1", "' +1"),
        ("a;=1+1", "a;'=1+1"),
        ("1/2", "'1/2"),
        ("007", "'007"),
        ("TRUE", "'TRUE"),
        ("Anne-Marie", "Anne-Marie"),
        ("3.2x", "3.2x"),
        (-0.97, "-0.97"),
        (True, "1"),
    ],
)
def test_cells(cell, written):
    assert lines([[cell]]) == f"{written}\r\n"


@given(st.lists(st.text('=+-@;,"\t\r\n a1', max_size=8), min_size=1, max_size=3))
def test_no_text_becomes_a_formula_whichever_separator_is_assumed(row):
    for separator in ",;":
        cells = csv.reader(io.StringIO(lines([row]), newline=""), delimiter=separator)
        assert not any(re.match(r"\s*[-=+@]", cell) for line in cells for cell in line)
