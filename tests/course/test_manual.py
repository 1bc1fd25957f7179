"""docs/authoring.md describes what the code does."""

import re
from collections import defaultdict
from pathlib import Path

from app.course import limits
from app.course.blocks.callout import KINDS
from app.course.checks import check_course
from app.course.files.configuration import Configuration
from app.course.loading import load_course
from app.widgets.registry import WIDGETS

MANUAL = (Path(__file__).parents[2] / "docs/authoring.md").read_text("utf-8")


def test_the_examples_make_a_clean_course(write_course):
    files = defaultdict(str)
    for name, text in re.findall(r"(?ms)^~~~\w+ (\S+)\n(.*?)^~~~$", MANUAL):
        files[name] += f"{text}\n"
    course = load_course(write_course(files))
    assert check_course(course) == []
    for language in ("en", "ja"):
        kinds = {type(block).__name__ for block in course.lecture("storage", language).blocks()}
        assert kinds >= {"Prose", "Question", "WidgetSlot", "Plot", "Diagram"}
    assert course.glossary["en"][0].also == ("centroids", "cluster centre")


def test_every_limit_setting_callout_and_widget_is_listed():
    expected = [f"| {value:,} " for name, value in vars(limits).items() if name.startswith("MAX_")]
    expected += [*Configuration.model_fields, *(f"`{kind.upper()}`" for kind in KINDS)]
    for name, widget in WIDGETS.items():
        settings = ", ".join(f"`{field}`" for field in widget.params.model_fields)
        expected.append(f"| `{name}` | {settings} |")
    assert [text for text in expected if text not in MANUAL] == []
