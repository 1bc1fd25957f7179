from dataclasses import dataclass

import pytest

from app.course.checks import check_course
from app.course.loading import load_course
from app.course.model import Lecture
from app.course.plain_text import plain_text
from app.course.report import as_line


@dataclass
class Shown:
    lecture: Lecture
    findings: list[str]

    @property
    def blocks(self):
        return list(self.lecture.blocks())

    @property
    def html(self):
        return "".join(str(getattr(block, "html", "")) for block in self.blocks)

    @property
    def text(self):
        return plain_text(self.html)


def lines(course):
    return [
        as_line(finding, course.folder).removeprefix(f"{course.folder}/")
        for finding in check_course(course)
    ]


@pytest.fixture
def findings(write_course):
    """findings({"en/a.md": ...}) gives the lines that `bonsai check` prints."""
    return lambda files: lines(load_course(write_course(files)))


@pytest.fixture
def show(write_course):
    """show(markdown) parses it as the page `a`, in a course that may hold other files."""

    def parse(markdown, language="en", files=None, root_path=""):
        folder = write_course({f"{language}/a.md": markdown} | (files or {}))
        course = load_course(folder, root_path)
        return Shown(course.lecture("a", language), lines(course))

    return parse
