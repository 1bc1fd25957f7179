from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import Markup

from app.language.formatting import fixed, number, percent, significant, typed
from app.language.languages import best_language, language
from app.language.messages import Message
from app.language.reading import read_number
from app.language.translator import built_in_translator


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (fixed(-0.001, 2), "0.00"),
        (fixed(-1, 2), "−1.00"),
        (fixed(0.125, 2), "0.13"),
        (fixed(2.675, 2), "2.68"),
        (fixed(Fraction(-5, 2), 0), "−3"),
        (number(32 * 10**12), "32,000,000,000,000"),
        (number(100, 0), "100"),
        (significant(0.0058249999999999994, 3), "0.00583"),
        (significant(1200.0), "1,200"),
        (significant(-2.5e-9), "−2.5e−9"),
        (percent(Fraction(8, 9)), "88.9%"),
        (typed(-0.0), "0"),
    ],
)
def test_printing(shown, expected):
    assert shown == expected


@given(st.floats(-1e6, 1e6).filter(lambda value: abs(value) > 1e-30))
def test_a_typed_number_reads_back_exactly(value):
    assert float(read_number(typed(value)).value) == value


@pytest.mark.parametrize(
    ("header", "chosen"),
    [("ar-EG,en;q=0.5", "ar"), ("fr, en;q=0.1, ja;q=0.8", "ja"), ("ja;q=0", None), ("", None)],
)
def test_best_language(header, chosen):
    assert best_language(header, ["en", "ar", "ja"]) == chosen


def test_any_language_knows_its_name_and_direction():
    assert (language("fr").name, language("fr").direction) == ("Français", "ltr")
    assert language("fa").direction == "rtl"


def test_values_in_a_message_stay_text(lang):
    message = Message("Slide {number}", number="<b>{number}")
    assert "<b>" not in built_in_translator(lang).html(message)
    assert "<b>{number}" in built_in_translator(lang).text(message)
    assert "<b>" in built_in_translator(lang).html(
        Message("Slide {number}", number=Markup("<b>1</b>"))
    )
