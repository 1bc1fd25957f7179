import pytest
from typer.testing import CliRunner

from app.cli import bonsai
from app.cli.import_notes import LARGEST_NOTES

NOTES = "Pruning\nالتقليم\n\nCut 9 in 10 weights.\nاحذف 9 من كل 10 أوزان.\nSee the paper.\n"


@pytest.fixture
def run(tmp_path):
    def run(content, *options, name="week 1.txt"):
        (tmp_path / name).write_bytes(content)
        arguments = ["import", str(tmp_path / name), str(tmp_path / "course"), *options]
        return CliRunner().invoke(bonsai, arguments)

    return run


@pytest.mark.parametrize(
    "content",
    [
        NOTES.encode(),
        NOTES.replace("\n", "\r\n").encode("utf-8-sig"),
        NOTES.replace("\n", " \u200f\r").encode(),
    ],
    ids=["clean", "windows", "direction-marks"],
)
def test_writes_a_file_for_each_language_and_lists_doubts(run, tmp_path, content):
    result = run(content)
    assert result.exit_code == 0
    assert "week 1.txt:6: has no translation" in result.stdout
    english = (tmp_path / "course/en/week 1.md").read_bytes()
    assert english == b"# Pruning\n\nCut 9 in 10 weights.\n\nSee the paper.\n"


def test_the_result_is_served_side_by_side(run, tmp_path, make_client):
    run(NOTES.encode())
    page = make_client(course=tmp_path / "course").get("/en/lectures/week 1?with=ar").text
    assert page.index("Cut 9 in") < page.index("احذف") < page.index("See the paper")


def test_writes_nothing_if_any_file_exists(run, write_course):
    course = write_course({"ar/week 1.md": "mine"})
    result = run(NOTES.encode())
    assert result.exit_code == 1
    assert "would overwrite" in result.stderr
    assert (course / "ar/week 1.md").read_text() == "mine"
    assert not (course / "en").exists()


def test_takes_back_the_first_file_if_the_second_cannot_be_written(run, write_course):
    course = write_course({"ar": "a file where the folder should be"})
    assert run(NOTES.encode()).exit_code == 1
    assert not (course / "en/week 1.md").exists()


@pytest.mark.parametrize(
    ("content", "options", "reason"),
    [
        (NOTES.encode("utf-16"), [], "not UTF-8"),
        (NOTES.encode("cp1256"), [], "not UTF-8"),
        (b" \n\n", [], "has no text"),
        (b"a" * (LARGEST_NOTES + 1), [], "Split it"),
        (NOTES.encode(), ["--language", "../x"], "not a language code"),
    ],
    ids=["utf-16", "cp1256", "empty", "large", "language"],
)
def test_says_why_notes_are_refused(run, tmp_path, content, options, reason):
    result = run(content, *options)
    assert result.exit_code == 1
    assert reason in result.stderr
    assert not (tmp_path / "course").exists()
