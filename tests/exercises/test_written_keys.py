"""Units in an author's key, wrong values and tolerance."""

from fractions import Fraction

import pytest

from app.course.loading import load_course


@pytest.mark.parametrize(
    ("attributes", "key", "wrong", "unit", "amounts"),
    [
        ("unit=MB tolerance=50KB", "6.9 MB", "240 KB", "MB", "6.9 0.24 0.05"),
        ("tolerance=10%", "6.9 MB", "1 GB", "MB", "6.9 1000 0.69"),
        ("", "160 bits", "4 B", "bits", "160 32 0"),
        ("unit=m", "5 m", "5 cm", "m", "5 0.05 0"),
        ("unit=million", "61 million", "2000000", "million", "61 2000000 0"),
        ("tolerance=0.5", "٨٠٪", "0.5", "%", "80 0.5 0.5"),
        ("", "0.8", "20%", "", "0.8 0.2 0"),
        ("", "3.2×", "16", "", "3.2 16 0"),
    ],
)
def test_every_amount_is_in_the_question_s_unit(
    write_course, attributes, key, wrong, unit, amounts
):
    text = f"# A\n\n> [!NUMERIC] {{#n {attributes}}}\n> ?\n> - [x] {key}\n> - [ ] {wrong}"
    question = load_course(write_course({"en/a.md": text})).question("n", "en").question
    assert question.unit == unit
    found = [*(option.value for option in question.options), question.tolerance]
    assert found == list(map(Fraction, amounts.split()))
