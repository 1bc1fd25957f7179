"""Generated problems look like the lectures that teach them."""

import pytest

from app.language.formatting import fixed
from tests.browser.checks import is_painted_left_to_right
from tests.browser.test_tutor import start_problem
from tests.web.tutor.students import problem_of


@pytest.mark.parametrize("skill", ["assign-weight", "centroid-mean", "huffman-mean-length"])
def test_a_table_runs_left_to_right_in_arabic(page, skill):
    problem = problem_of(start_problem(page, "ar", skill))
    for row, given in zip(page.locator(".givens tr").all(), problem.table, strict=True):
        assert is_painted_left_to_right(row, "".join(given.cells))


@pytest.mark.parametrize(
    ("skill", "name"), [("centroid-mean", "centroids"), ("centroid-update", "gradients")]
)
def test_a_list_runs_left_to_right_in_arabic(page, skill, name):
    values = start_problem(page, "ar", skill)["givens"][name]
    listed = ", ".join(fixed(value, 2) for value in values)
    assert is_painted_left_to_right(page.locator(".statement p"), listed)
