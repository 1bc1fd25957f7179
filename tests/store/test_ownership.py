from pathlib import Path

import pytest

from app.language.messages import InputError
from app.store import students
from app.store.ownership import claim
from tests.store.records import NOW

FIRST = Path("/courses/compression"), "Compression", ["pruning", "huffman"]
OTHER = Path("/courses/biology"), "Biology", ["cells"]


@pytest.fixture
def in_use(database):
    with database.writing() as connection:
        claim(connection, *FIRST)
        students.create(connection, NOW)
        yield connection


def test_another_course_is_refused(in_use):
    with pytest.raises(InputError) as refusal:
        claim(in_use, *OTHER)
    assert refusal.value.message.values == {"title": "Compression"}


@pytest.mark.parametrize("kept", range(3), ids=["folder", "title", "lecture"])
def test_a_course_can_change_wholly_in_two_starts(in_use, kept):
    claim(in_use, *OTHER[:kept], FIRST[kept], *OTHER[kept + 1 :])
    claim(in_use, *OTHER)
    with pytest.raises(InputError):
        claim(in_use, *FIRST)


def test_a_database_without_students_passes_to_the_next_course(database):
    with database.writing() as connection:
        claim(connection, *FIRST)
        claim(connection, *OTHER)
        students.create(connection, NOW)
        with pytest.raises(InputError):
            claim(connection, *FIRST)
