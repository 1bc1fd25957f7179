from app.course.loading import load_course
from app.course.study.pairing import side_by_side


def rows(write_course, english, japanese):
    course = load_course(write_course({"en/a.md": english, "ja/a.md": japanese}))
    found = []
    for row in side_by_side(course.lecture("a", "en"), course.lecture("a", "ja")):
        if row.sections:
            found.append(tuple(section and section.title for section in row.sections))
        elif row.shared:
            found.append(type(row.shared).__name__)
        else:
            texts = (" ".join(b.html.striptags() for b in side) for side in (row.first, row.second))
            found.append(tuple(texts))
    return found


def test_paragraphs_pair_up_around_a_shared_widget_and_formula(write_course):
    lecture = "## {} {{#s}}\n\n{}\n\n```widget storage\n```\n\n$$x$$\n\n{}"
    assert rows(write_course, lecture.format("S", "a", "b"), lecture.format("節", "あ", "い")) == [
        ("S", "節"),
        ("a", "あ"),
        "WidgetSlot",
        "Prose",
        ("b", "い"),
    ]


def test_unequal_paragraphs_pair_by_section(write_course):
    assert rows(write_course, "## S\n\na\n\nb\n\n## T\n\nc", "## 節\n\nあ\n\n## 次\n\nう") == [
        ("S", "節"),
        ("a b", "あ"),
        ("T", "次"),
        ("c", "う"),
    ]


def test_sections_pair_by_id_and_none_is_lost(write_course):
    english = "## A {#a}\n## B {#b}\n## C {#c}"
    japanese = "## う {#c}\n## あ {#a}\n## え {#d}"
    found = rows(write_course, english, japanese)
    assert found == [("A", "あ"), ("B", None), ("C", "う"), (None, "え")]
